package org.lamina.semantic.cell;

import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.cube.Cube;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.semantic.member.MemberTree;

/**
 * Answers a question from the facts of one part. Mostly each of the engine's groups is a cell. With a parent-child or
 * many-to-many hierarchy the groups are finer, and each is spread over the cells that it counts in.
 */
final class PartReader {
    private final Cube part;
    private final Question question;
    private final List<Split> splits;
    private final List<Axis> axes;
    private final Queries queries;
    private final FactFilter filter;
    private final Expression condition;

    PartReader(Cube part, Question question, List<Axis> axes, Queries queries) {
        this.part = part;
        this.question = question;
        this.splits = question.splits();
        this.axes = axes;
        this.queries = queries;
        this.filter = new FactFilter(part, question, queries);
        this.condition = filter.condition();
    }

    Block read(List<Aggregation> measures) {
        boolean sums = measures.stream().anyMatch(measure -> measure.aggregator() == Aggregator.SUM);
        List<Axis> signed = axes.stream()
                .filter(axis -> sums
                        && axis.hierarchy().hasOperators()
                        && !axis.levelsIn(part).isEmpty())
                .filter(axis -> splits.stream().noneMatch(split -> split.axis() == axis && split.rollsUp()))
                .toList();
        if (signed.isEmpty()
                && splits.stream()
                        .noneMatch(split -> split.rollsUp() || split.axis().isBridgedIn(part))) {
            return readGroups(measures);
        }
        // A distinct count's values become a key, which would multiply the groups of every other measure.
        Map<Optional<Aggregation>, List<Aggregation>> passes = measures.stream()
                .collect(Collectors.groupingBy(
                        measure -> Optional.of(measure).filter(each -> each.aggregator() == Aggregator.DISTINCT_COUNT),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Aggregation> order = passes.values().stream().flatMap(List::stream).toList();
        return Block.join(
                        passes.values().stream()
                                .map(pass -> readSpread(pass, signed))
                                .toList(),
                        splits.size(),
                        queries.newBudget())
                .pick(measures.stream().mapToInt(order::indexOf));
    }

    private Block readGroups(List<Aggregation> measures) {
        CubeQuery query = query(splits.stream().flatMap(split -> keys(split).stream()), measures.stream());
        CubeResult result = queries.aggregate(query);
        List<int[]> nodes = splits.stream()
                .map(split -> nodes(split.axis(), keys(split), query, result))
                .toList();
        Block block = new Block(rows(query, result), nodes, result.measures())
                .pick(measures.stream().mapToInt(query.measures()::indexOf));
        for (int place = 0; place < splits.size(); place++) {
            Split split = splits.get(place);
            int[] column = block.members(place);
            block = split.wanted().isEmpty() ? block : block.filter(row -> split.wants(column[row]));
        }
        return block;
    }

    private Block readSpread(List<Aggregation> measures, List<Axis> signed) {
        CubeQuery query = query(
                Stream.of(
                                splits.stream().flatMap(split -> keys(split).stream()),
                                signed.stream().flatMap(axis -> axis.keysIn(part, 1).stream()),
                                measures.stream()
                                        .filter(measure -> measure.aggregator() == Aggregator.DISTINCT_COUNT)
                                        .map(Aggregation::argument))
                        .flatMap(keys -> keys),
                measures.stream().flatMap(measure -> Totals.parts(measure).stream()));
        CubeResult result = queries.aggregate(query);
        MemoryBudget budget = queries.newBudget();
        Totals[] totals = measures.stream()
                .map(measure -> Totals.of(measure, query, result, budget))
                .toArray(Totals[]::new);
        TupleIndex cells = new TupleIndex(splits.size(), budget);
        int[] cell = new int[splits.size()];
        Stage stage = (row, sign) -> {
            int number = cells.add(cell);
            for (Totals total : totals) {
                total.add(number, row, sign);
            }
        };
        Map<String, IntList> bridged = new LinkedHashMap<>();
        for (int place = 0; place < splits.size(); place++) {
            Split split = splits.get(place);
            if (split.axis().isBridgedIn(part)) {
                bridged.computeIfAbsent(split.axis().dimension().name(), _ -> new IntArrayList())
                        .add(place);
            } else {
                stage = split.spread(nodes(split.axis(), keys(split), query, result), cell, place, stage);
            }
        }
        for (Map.Entry<String, IntList> entry : bridged.entrySet()) {
            BridgeCells bridge = filter.bridge(entry.getKey());
            stage = overBridge(
                    bridge,
                    result.keys().get(query.groupBy().indexOf(bridge.factKey())),
                    entry.getValue(),
                    cell,
                    stage);
        }
        for (Axis axis : signed) {
            stage = new Signs(axis, question.slices()).apply(nodes(axis, axis.keysIn(part, 1), query, result), stage);
        }
        queries.feed(rows(query, result), stage);
        return new Block(
                cells.size(),
                cells.columns(),
                IntStream.range(0, totals.length)
                        .mapToObj(index ->
                                totals[index].column(measures.get(index).type(), cells.size()))
                        .toList());
    }

    private static Stage overBridge(BridgeCells bridge, ResultColumn keys, IntList places, int[] cell, Stage next) {
        return (row, sign) -> {
            for (int[] nodes : bridge.cells(keys, row)) {
                for (int i = 0; i < places.size(); i++) {
                    cell[places.getInt(i)] = nodes[i];
                }
                next.accept(row, sign);
            }
        };
    }

    private List<Expression> keys(Split split) {
        Axis axis = split.axis();
        return axis.isBridgedIn(part)
                ? List.of(filter.bridge(axis.dimension().name()).factKey())
                : axis.keysIn(part, split.height());
    }

    /** A query without keys has a row even without facts, so it also counts them. */
    private CubeQuery query(Stream<Expression> keys, Stream<Aggregation> measures) {
        List<Expression> groupBy = keys.distinct().toList();
        Stream<Aggregation> count = groupBy.isEmpty() ? Stream.of(Aggregation.COUNT_ROWS) : Stream.empty();
        return new CubeQuery(
                part.fact(),
                condition,
                groupBy,
                Stream.concat(count, measures).distinct().toList());
    }

    private static int rows(CubeQuery query, CubeResult result) {
        return query.groupBy().isEmpty() && result.measures().get(0).doubleValue(0) == 0 ? 0 : result.rowCount();
    }

    private static int[] nodes(Axis axis, List<Expression> keys, CubeQuery query, CubeResult result) {
        int[] nodes = axis.nodes(
                rows(query, result),
                keys.stream()
                        .map(key -> result.keys().get(query.groupBy().indexOf(key)))
                        .toList());
        if (Ints.contains(nodes, MemberTree.NONE)) {
            throw new IllegalStateException("Facts of " + query.table() + " belong to no member of "
                    + axis.hierarchy().name());
        }
        return nodes;
    }
}
