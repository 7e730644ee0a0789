package org.lamina.semantic.cell;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.model.cube.Bridge;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Dimension;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.semantic.member.Batch;

/** The cells of a many-to-many dimension that a fact counts in, by the fact's key to the bridge. */
final class BridgeCells {
    private final Bridge bridge;
    private final Map<Object, Set<IntList>> cellsByKey = new LinkedHashMap<>();
    private final Set<IntList> cellsOfStrays = new LinkedHashSet<>();

    /** The question names only the dimension. One row of the bridge has to meet all of it. */
    BridgeCells(Cube part, Dimension dimension, Question question, Queries queries) {
        bridge = dimension.bridge().orElseThrow();
        Map<Axis, List<Expression>> keys = new LinkedHashMap<>();
        question.heights().forEach((axis, height) -> keys.put(axis, axis.keysIn(part, height)));
        List<Expression> groupBy = Stream.concat(
                        Stream.of(bridge.key()), keys.values().stream().flatMap(List::stream))
                .toList();
        CubeResult result = queries.aggregate(new CubeQuery(bridge.table(), Expressions.TRUE, groupBy, List.of()));
        List<Set<IntList>> cellsOfRows = new ArrayList<>();
        for (int row = 0; row < result.rowCount(); row++) {
            Object key = result.keys().get(0).value(row);
            cellsOfRows.add(
                    key == null
                            ? new HashSet<>()
                            : cellsByKey.computeIfAbsent(key, unused -> new ObjectLinkedOpenHashSet<>(2)));
        }
        int[] cell = new int[question.splits().size()];
        Map<Axis, int[]> nodes = Combinations.nodes(keys, groupBy, new Batch(result.rowCount(), result.keys()));
        queries.feed(
                result.rowCount(),
                question.over(nodes, cell, (row, sign) -> cellsOfRows.get(row).add(new IntArrayList(cell))));
        Map<Axis, int[]> unknown = Combinations.nodes(keys, groupBy, Batch.ofNulls(groupBy));
        queries.feed(1, question.over(unknown, cell, (row, sign) -> cellsOfStrays.add(new IntArrayList(cell))));
    }

    Expression factKey() {
        return bridge.factKey();
    }

    Set<IntList> cells(@Nullable Object key) {
        return key == null ? cellsOfStrays : cellsByKey.getOrDefault(key, cellsOfStrays);
    }

    /** Holds for the facts that count in some cell. */
    Expression condition() {
        boolean listsFailures = !cellsOfStrays.isEmpty();
        List<List<@Nullable Object>> keys = new ArrayList<>();
        cellsByKey.forEach((key, cells) -> {
            if (cells.isEmpty() == listsFailures) {
                keys.add(Collections.<@Nullable Object>singletonList(key));
            }
        });
        Expression listed = keys.isEmpty() ? Expressions.FALSE : new Expression.In(List.of(bridge.factKey()), keys);
        return !listsFailures ? listed : keys.isEmpty() ? Expressions.TRUE : Expressions.call(Operator.NOT, listed);
    }
}
