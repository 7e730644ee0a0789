package org.lamina.server.command;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.model.Model;
import org.lamina.model.Names;
import org.lamina.model.cube.Bridge;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.CubeDefinition;
import org.lamina.model.cube.Dimension;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.xmla.command.Target;

/** Finds the tables and months that the object ids of Analysis Services' commands stand for. */
final class ProcessingObjects {
    /** Such as "2024-01", "Sales_202401" or "Sales 2024-01-15". Any other prefix may mean a part of the month. */
    private static final Pattern PERIOD =
            Pattern.compile("(?:(.+?)[-_ ]?)??([0-9]{4})[-_ ]?([0-9]{2})(?:[-_ ]?([0-9]{2}))?");

    /** What a partition id names: all of a table, a month, or a day's increments. */
    record Part(Table table, Optional<YearMonth> month, boolean isIncrement) {}

    private final Model model;
    private final List<Table> inOrder;

    ProcessingObjects(Model model) {
        this.model = model;
        this.inOrder = model.tables().inLoadOrder();
    }

    /** What the object holds, each table after those that it refers to. A cube does not hold its dimensions. */
    List<Part> parts(Target target) {
        requireDatabase(target.database());
        Set<String> names = switch (target) {
            case Target.Database _ -> Set.copyOf(model.tables().names());
            case Target.Dimension dimension -> tablesOfDimension(dimension.dimension());
            case Target.Cube cube -> factsOf(cube(cube.cube()).parts());
            case Target.MeasureGroup group -> factsOf(List.of(measureGroup(group)));
            case Target.Partition partition ->
                Set.of(measureGroup(partition.parent()).fact());
        };
        return inOrder.stream()
                .filter(table -> names.contains(table.name()))
                .map(table -> target instanceof Target.Partition partition ? part(table, partition) : whole(table))
                .toList();
    }

    /** The tables that these refer to, however indirectly. */
    List<Part> dimensionsOf(List<Part> parts) {
        Set<String> names = parts.stream().map(part -> part.table().name()).collect(Collectors.toSet());
        return inOrder.stream()
                .filter(table -> !names.contains(table.name())
                        && !Collections.disjoint(names, model.tables().reaching(List.of(table.name()))))
                .map(ProcessingObjects::whole)
                .toList();
    }

    void requireDatabase(String id) {
        if (!model.name().equalsIgnoreCase(id)) {
            throw invalid("There is no database '" + id + "'. This server has " + model.name() + ".");
        }
    }

    static LaminaException invalid(String message) {
        return new LaminaException(ErrorCode.INVALID_REQUEST, message);
    }

    private static Part whole(Table table) {
        return new Part(table, Optional.empty(), false);
    }

    private static Part part(Table table, Target.Partition partition) {
        String id = partition.partition();
        if (id.equalsIgnoreCase(partition.measureGroup())) {
            return whole(table);
        }
        Matcher period = PERIOD.matcher(id);
        try {
            if (period.matches()
                    && table.partition().isPresent()
                    && (period.group(1) == null
                            || Stream.of(partition.cube(), partition.measureGroup(), table.name())
                                    .anyMatch(period.group(1)::equalsIgnoreCase))) {
                LocalDate day = LocalDate.parse(period.group(2) + "-" + period.group(3) + "-"
                        + Objects.requireNonNullElse(period.group(4), "01"));
                return new Part(table, Optional.of(YearMonth.from(day)), period.group(4) != null);
            }
        } catch (DateTimeException noSuchDay) {
            // Refused below.
        }
        throw invalid("There is no partition '" + id + "' in " + partition.measureGroup() + ". Name "
                + (table.partition().isPresent() ? "a month, such as 2024-01, or " : "") + "the measure group itself.");
    }

    private CubeDefinition cube(String id) {
        return find("cube", id, model.allCubes(), CubeDefinition::name);
    }

    private Cube measureGroup(Target.MeasureGroup group) {
        return find("measure group", group.measureGroup(), cube(group.cube()).parts(), Cube::name);
    }

    private static Set<String> factsOf(List<Cube> cubes) {
        return cubes.stream()
                .flatMap(cube -> Stream.concat(
                        Stream.of(cube.fact()),
                        cube.dimensions().stream()
                                .flatMap(dimension -> dimension.bridge().stream())
                                .map(Bridge::table)))
                .collect(Collectors.toSet());
    }

    /** A dimension on the facts' own columns has none. */
    private Set<String> tablesOfDimension(String id) {
        Tables tables = model.tables();
        List<String> known = new ArrayList<>();
        List<Part> first = new ArrayList<>();
        for (Cube cube : model.cubes()) {
            for (Dimension dimension : cube.dimensions()) {
                known.add(dimension.name());
                if (dimension.name().equalsIgnoreCase(id) && !dimension.via().isEmpty()) {
                    Table start =
                            tables.get(dimension.bridge().map(Bridge::table).orElse(cube.fact()));
                    first.add(whole(tables.follow(start, dimension.via().subList(0, 1))));
                }
            }
        }
        if (known.stream().noneMatch(id::equalsIgnoreCase)) {
            tables.all().stream()
                    .filter(table -> !tables.referencedColumns(table).isEmpty())
                    .forEach(table -> known.add(table.name()));
            first.add(whole(
                    tables.get(find("dimension", id, known.stream().distinct().toList(), name -> name))));
        }
        return Stream.concat(first.stream(), dimensionsOf(first).stream())
                .map(part -> part.table().name())
                .collect(Collectors.toSet());
    }

    private static <T> T find(String kind, String id, List<? extends T> all, Function<T, String> name) {
        List<T> candidates = List.copyOf(all);
        return Names.find(candidates, name, id)
                .orElseThrow(() -> invalid("There is no " + kind + " '" + id + "'."
                        + Suggestions.didYouMean(
                                id, candidates.stream().map(name).toList())));
    }
}
