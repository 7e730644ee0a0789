package org.lamina.semantic.view;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.model.Names;
import org.lamina.model.cube.Bridge;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.CubeDefinition;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Measure;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.semantic.Facts;
import org.lamina.semantic.cell.Axis;

/** The columns of a cube's flat view over one part's facts. A column's name is the same for every role and part. */
final class FlatColumns {
    private final CubeDefinition cube;
    private final Cube part;
    private final List<GrantedHierarchy> hierarchies;

    FlatColumns(CubeDefinition cube, Cube part, List<GrantedHierarchy> hierarchies) {
        this.cube = cube;
        this.part = part;
        this.hierarchies = hierarchies;
    }

    List<Facts.FlatColumn> list(List<Measure.Stored> measures) {
        Map<String, Facts.FlatColumn> columns = new LinkedHashMap<>();
        Set<String> withheld = new HashSet<>();
        for (GrantedHierarchy hierarchy : hierarchies) {
            Axis axis = hierarchy.axis();
            List<Level> reached = axis.levelsIn(part);
            int lowest = hierarchy.isHidden() ? 0 : hierarchy.lowestHeight();
            for (int index = 0; index < reached.size(); index++) {
                Dimension own = axis.dimensionIn(part).orElseThrow();
                Level level = reached.get(index);
                if (index >= lowest) {
                    withheld.addAll(
                            firstColumns(own.bridge().map(Bridge::factKey).orElseGet(() -> own.onFacts(level.key()))));
                } else if (own.bridge().isEmpty()
                        && index + 1 >= hierarchy.height(hierarchy.levels().get(0))) {
                    String name = name(axis, axis.hierarchy().levels().get(index));
                    columns.putIfAbsent(
                            name,
                            new Facts.FlatColumn(
                                    name,
                                    own.onFacts(level.memberName()),
                                    Optional.of(hierarchy.levelAt(index + 1)),
                                    Optional.empty()));
                }
            }
        }
        for (Measure.Stored measure : measures) {
            Aggregation aggregation = measure.aggregation();
            // What is counted is often a key, which would tell apart members that the role may not.
            boolean counts = aggregation.aggregator() == Aggregator.COUNT
                    || aggregation.aggregator() == Aggregator.DISTINCT_COUNT;
            if (!counts || Collections.disjoint(withheld, firstColumns(aggregation.argument()))) {
                Expression value =
                        aggregation.equals(Aggregation.COUNT_ROWS) ? Expressions.literal(1) : aggregation.argument();
                columns.put(
                        measure.name(),
                        new Facts.FlatColumn(measure.name(), value, Optional.empty(), Optional.of(measure)));
            }
        }
        return List.copyOf(columns.values());
    }

    /** The level's name, after that of its dimension and then its hierarchy as far as it takes to be the only one. */
    private String name(Axis axis, Level level) {
        for (int qualifiers = 0; qualifiers < 2; qualifiers++) {
            String name = name(axis, level, qualifiers);
            int same = qualifiers;
            boolean taken = Names.find(cube.measures(), Measure::name, name).isPresent()
                    || hierarchies.stream()
                            .map(GrantedHierarchy::axis)
                            .anyMatch(other -> other.hierarchy().levels().stream()
                                    .filter(rival -> !isSame(axis, level, other, rival))
                                    .anyMatch(rival -> IntStream.rangeClosed(0, same)
                                            .anyMatch(fewer ->
                                                    name(other, rival, fewer).equalsIgnoreCase(name))));
            if (!taken) {
                return name;
            }
        }
        return name(axis, level, 2);
    }

    private static String name(Axis axis, Level level, int qualifiers) {
        String path = Stream.of(axis.dimension().name(), axis.hierarchy().name())
                .limit(qualifiers)
                .collect(Collectors.joining(" "));
        return qualifiers == 0 ? level.name() : path + " " + level.name();
    }

    /** Hierarchies of one dimension may share a level, as calendars do the day. */
    private static boolean isSame(Axis axis, Level level, Axis otherAxis, Level other) {
        return axis.dimension().name().equals(otherAxis.dimension().name())
                && level.name().equals(other.name())
                && level.memberName().equals(other.memberName());
    }

    private static List<String> firstColumns(Expression expression) {
        return expression.inputs().stream().map(input -> input.path().first()).toList();
    }
}
