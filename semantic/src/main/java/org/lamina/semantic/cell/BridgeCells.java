package org.lamina.semantic.cell;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.cube.Bridge;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Dimension;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.semantic.member.Batch;
import org.lamina.semantic.member.BridgeIndex;

/** The cells of a many-to-many dimension that a fact counts in, by the fact's key to the bridge. */
final class BridgeCells {
    private final Bridge bridge;
    private final BridgeIndex index;
    private final boolean isSplit;

    /** For each group of keys its cells, each with a node for each split. */
    private final int[][][] cellsOfGroups;

    /** The question names only the dimension. One row of the bridge has to meet all of it. */
    BridgeCells(Cube part, Dimension dimension, Question question, Queries queries) {
        bridge = dimension.bridge().orElseThrow();
        isSplit = !question.splits().isEmpty();
        Map<Axis, List<Expression>> keys = new LinkedHashMap<>();
        question.heights().forEach((axis, height) -> keys.put(axis, axis.keysIn(part, height)));
        List<Expression> values = keys.values().stream().flatMap(List::stream).toList();
        index = keys.keySet().iterator().next().sources().stream()
                .filter(source -> source.dimension().equals(dimension))
                .findFirst()
                .orElseThrow()
                .bridgeIndex(values);
        Batch targets = index.targets();
        int[] cell = new int[question.splits().size()];
        TupleIndex numbers = new TupleIndex(cell.length, queries.newBudget());
        List<int[]> cells = new ArrayList<>();
        List<IntList> cellsOfTargets = Stream.<IntList>generate(IntArrayList::new)
                .limit(targets.rows())
                .toList();
        queries.feed(targets.rows(), question.over(Combinations.nodes(keys, values, targets), cell, (row, sign) -> {
            cellsOfTargets.get(row).add(numbers.add(cell));
            if (numbers.size() > cells.size()) {
                cells.add(cell.clone());
            }
        }));
        cellsOfGroups = new int[index.groupCount()][][];
        int[] lastGroup = new int[cells.size()];
        Arrays.fill(lastGroup, -1);
        List<int[]> own = new ArrayList<>();
        queries.feed(cellsOfGroups.length, (group, sign) -> {
            own.clear();
            index.targetsOf(group)
                    .forEach(target -> cellsOfTargets.get(target).forEach(number -> {
                        if (lastGroup[number] != group) {
                            lastGroup[number] = group;
                            own.add(cells.get(number));
                        }
                    }));
            cellsOfGroups[group] = own.toArray(int[][]::new);
        });
    }

    Expression factKey() {
        return bridge.factKey();
    }

    int[][] cells(ResultColumn factKeys, int row) {
        return cellsOfGroups[index.group(factKeys, row)];
    }

    /** Holds for the facts that count in some cell. With a split, {@link #cells} drops the others, so it may pass them. */
    Expression condition() {
        boolean listsFailures = cellsOfGroups[BridgeIndex.STRAYS].length > 0;
        IntPredicate isListed = group -> (cellsOfGroups[group].length == 0) == listsFailures;
        int count = index.countKeys(isListed);
        if (isSplit && (listsFailures || !FactFilter.isWorthListing(count, index.countKeys(group -> true)))) {
            return Expressions.TRUE;
        }
        if (count == 0) {
            return listsFailures ? Expressions.TRUE : Expressions.FALSE;
        }
        Expression listed = new Expression.In(List.of(bridge.factKey()), index.keys(isListed));
        return listsFailures ? Expressions.call(Operator.NOT, listed) : listed;
    }
}
