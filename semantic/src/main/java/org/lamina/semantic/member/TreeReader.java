package org.lamina.semantic.member;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.Naming;
import org.lamina.model.cube.Calendar;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Level;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.store.snapshot.TableSnapshot;

/** Reads a hierarchy's members from the rows of every cube that has it, unless they are known already. */
public final class TreeReader {
    /** Years without rows are members too, unless the gap is wider: a 9999 for "never" adds just its own year. */
    private static final int MOST_FILLED_YEARS = 50;

    /** For each level that a table has, an expression for each attribute. */
    private record Origin(String table, List<List<Expression>> levels) {
        List<Expression> expressions() {
            return levels.stream().flatMap(List::stream).distinct().toList();
        }

        /** Holds for the rows whose references to the tables of the keys all match. */
        Expression joins() {
            return Expressions.and(levels.stream()
                    .flatMap(level -> level.get(0).inputs().stream())
                    .map(input -> input.path().names())
                    .filter(names -> names.size() > 1)
                    .<Expression>map(
                            names -> new Expression.Matched(new ColumnPath(names.subList(0, names.size() - 1))))
                    .distinct()
                    .toList());
        }
    }

    /** Cubes that differ in having facts of no member get a tree each. */
    private record Identity(
            Hierarchy hierarchy, Naming naming, List<Origin> origins, int unknownHeight, boolean hidesUnmatched) {}

    private final Hierarchy hierarchy;
    private final Naming naming;
    private final Map<Origin, DimensionRows> origins = new LinkedHashMap<>();
    private final List<LevelRows> levels = new ArrayList<>();
    private final boolean hidesUnmatched;
    private int unknownHeight;

    private TreeReader(Hierarchy hierarchy, Naming naming, List<DimensionRows> sources) {
        this.hierarchy = hierarchy;
        this.naming = naming;
        this.hidesUnmatched = sources.stream().anyMatch(DimensionRows::hidesUnmatched);
        for (DimensionRows source : sources) {
            source.dimension().hierarchy(hierarchy.name()).ifPresent(own -> {
                List<List<Expression>> attributes = IntStream.range(
                                0, own.levels().size())
                        .mapToObj(index -> counterparts(
                                hierarchy.levels().get(index), own.levels().get(index)))
                        .toList();
                origins.putIfAbsent(new Origin(source.table(), attributes), source);
                if (source.hasStrays()
                        || own.calendar()
                                .filter(calendar -> source.years(calendar).contains(null))
                                .isPresent()) {
                    unknownHeight = Math.max(unknownHeight, own.levels().size());
                }
            });
        }
    }

    public static MemberTree read(Hierarchy hierarchy, Naming naming, List<DimensionRows> sources, Derived derived) {
        TreeReader reader = new TreeReader(hierarchy, naming, sources);
        Identity identity = new Identity(
                hierarchy, naming, List.copyOf(reader.origins.keySet()), reader.unknownHeight, reader.hidesUnmatched);
        if (hierarchy.calendar().isPresent()) {
            List<Long> years = reader.years();
            return derived.get(
                    identity, years, MemberTree.class, () -> reader.build(() -> years.forEach(reader::addYear)));
        }
        List<TableSnapshot> versions = new ArrayList<>();
        reader.origins.forEach((origin, source) -> versions.addAll(source.versions(origin.expressions())));
        return derived.get(
                identity,
                versions,
                MemberTree.class,
                () -> reader.build(() -> reader.origins.forEach(reader::addRows)));
    }

    /** For each of some days, the keys of the calendar's first levels. */
    public static List<ResultColumn> keys(Calendar calendar, int height, List<LocalDate> days) {
        return calendar.units().stream()
                .limit(height)
                .map(unit -> Batch.ofDays(days, unit.level().key().type(), unit.key()))
                .toList();
    }

    private MemberTree build(Runnable addMembers) {
        hierarchy.levels().forEach(level -> levels.add(new LevelRows(level)));
        addMembers.run();
        add(
                1,
                hierarchy.levels().stream()
                        .limit(unknownHeight)
                        .map(level -> Batch.ofNulls(LevelRows.attributes(level)).columns())
                        .toList(),
                row -> !hidesUnmatched);
        return new MemberTree(hierarchy, naming, levels);
    }

    private void addRows(Origin origin, DimensionRows source) {
        Expression joins = hidesUnmatched ? origin.joins() : Expressions.TRUE;
        boolean listsAll = joins.equals(Expressions.TRUE);
        List<Expression> expressions = Stream.concat(
                        origin.expressions().stream(), listsAll ? Stream.empty() : Stream.of(joins))
                .toList();
        source.read(
                expressions,
                batch -> add(
                        batch.rows(),
                        origin.levels().stream()
                                .map(level -> level.stream()
                                        .map(each -> batch.columns().get(expressions.indexOf(each)))
                                        .toList())
                                .toList(),
                        row -> listsAll
                                || Boolean.TRUE.equals(batch.columns()
                                        .get(expressions.size() - 1)
                                        .value(row))));
    }

    private void addYear(long year) {
        Calendar calendar = hierarchy.calendar().orElseThrow();
        List<LocalDate> days = calendar.days(year);
        add(
                days.size(),
                calendar.units().stream()
                        .limit(levels.size())
                        .map(unit -> List.of(
                                Batch.ofDays(days, unit.level().key().type(), unit.key()),
                                Batch.ofDays(days, unit.level().memberName().type(), unit.name())))
                        .toList(),
                row -> true);
    }

    private void add(int rowCount, List<List<ResultColumn>> columnsByLevel, IntPredicate lists) {
        int[] rows = new int[rowCount];
        for (int index = 0; index < columnsByLevel.size(); index++) {
            levels.get(index).add(rows, columnsByLevel.get(index), lists);
        }
    }

    private List<Long> years() {
        TreeSet<Long> present = new TreeSet<>();
        for (DimensionRows source : origins.values()) {
            Calendar calendar = source.dimension()
                    .hierarchy(hierarchy.name())
                    .flatMap(Hierarchy::calendar)
                    .orElseThrow();
            source.years(calendar).stream().filter(Objects::nonNull).forEach(year -> present.add((Long) year));
        }
        List<Long> years = new ArrayList<>();
        for (long year : present) {
            Long before = present.lower(year);
            LongStream.rangeClosed(before != null && year - before <= MOST_FILLED_YEARS ? before + 1 : year, year)
                    .forEach(years::add);
        }
        return years;
    }

    /** What another cube's version of a level has for each attribute of the one that defines it. */
    private static List<Expression> counterparts(Level defining, Level own) {
        return LevelRows.attributes(defining).stream()
                .map(attribute -> defining.counterpart(attribute, own)
                        .filter(other -> other.type().holdsSameValuesAs(attribute.type()))
                        .orElseGet(() -> new Expression.Literal(null, attribute.type())))
                .toList();
    }
}
