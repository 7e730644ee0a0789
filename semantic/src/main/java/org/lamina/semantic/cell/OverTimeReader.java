package org.lamina.semantic.cell;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.OverTime;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.type.DataType;
import org.lamina.semantic.member.ListedColumn;
import org.lamina.semantic.member.MemberTree;

/** Reads semi-additive measures for each of the finest periods, and gets each cell's value from its periods. */
final class OverTimeReader {
    private final Cube part;
    private final OverTime overTime;
    private final Question question;
    private final List<Axis> axes;
    private final Queries queries;
    private final Split periods;

    OverTimeReader(Cube part, OverTime overTime, Question question, List<Axis> axes, Queries queries) {
        this.part = part;
        this.overTime = overTime;
        this.question = question;
        this.axes = axes;
        this.queries = queries;
        // Of the hierarchies with the finest periods, one that the question names has all the periods that it means.
        Map<Axis, Integer> named = question.heights();
        Axis finest = axes.stream()
                .filter(axis -> axis.dimension().name().equals(overTime.dimension())
                        && !axis.levelsIn(part).isEmpty())
                .max(Comparator.<Axis, Level.Period>comparing(axis -> axis.levelsIn(part)
                                .get(axis.levelsIn(part).size() - 1)
                                .period())
                        .thenComparing(axis -> axis.levelsIn(part).size() > 1)
                        .thenComparing(axis -> named.getOrDefault(axis, 0) > 0))
                .orElseThrow();
        this.periods = new Split(finest, finest.levelsIn(part).size(), Optional.empty());
    }

    Block read(List<Aggregation> measures) {
        int width = question.splits().size();
        Block byPeriod = new PartReader(part, question.with(periods), axes, queries).read(measures);
        Block counted = switch (overTime.rule()) {
            case FIRST, LAST -> byPeriod.filter(isAtEdge(byPeriod));
            default -> byPeriod;
        };
        TupleIndex cells = new TupleIndex(width, queries.newBudget());
        int[] cellOfRow = IntStream.range(0, counted.size())
                .map(row -> cells.add(counted.keys(), row))
                .toArray();
        List<ResultColumn> values = counted.values().stream()
                .map(column -> reduce(column, cellOfRow, counted.members(width), cells.size()))
                .toList();
        return new Block(cells.size(), cells.columns(), values);
    }

    /** Whether a row's period is the first or last that its cell has, with facts or without. */
    private IntPredicate isAtEdge(Block byPeriod) {
        int[] places = IntStream.range(0, question.splits().size())
                .filter(place ->
                        question.splits().get(place).axis().dimension().name().equals(overTime.dimension()))
                .toArray();
        Block all = Combinations.of(overTime.dimension(), question.with(periods), queries);
        TupleIndex spans = new TupleIndex(places.length, queries.newBudget());
        Int2IntOpenHashMap edges = new Int2IntOpenHashMap();
        edges.defaultReturnValue(MemberTree.NONE);
        for (int row = 0; row < all.size(); row++) {
            edges.mergeInt(
                    spans.add(all.keys(), row),
                    all.members(places.length)[row],
                    (one, other) -> prefers(other, one) ? other : one);
        }
        List<int[]> times = Arrays.stream(places).mapToObj(byPeriod::members).toList();
        int[] periodOfRow = byPeriod.members(question.splits().size());
        return row -> edges.get(spans.add(times, row)) == periodOfRow[row];
    }

    private ResultColumn reduce(ResultColumn column, int[] cellOfRow, int[] periodOfRow, int cells) {
        int[] chosen = new int[cells];
        Arrays.fill(chosen, -1);
        double[] sums = new double[cells];
        int[] counts = new int[cells];
        boolean averages = overTime.rule() == OverTime.Rule.AVERAGE;
        for (int row = 0; row < cellOfRow.length; row++) {
            int cell = cellOfRow[row];
            if (column.isNull(row)) {
                continue;
            }
            if (chosen[cell] < 0 || prefers(periodOfRow[row], periodOfRow[chosen[cell]])) {
                chosen[cell] = row;
            }
            if (averages && isKnown(periodOfRow[row])) {
                sums[cell] += column.doubleValue(row);
                counts[cell]++;
            }
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (int cell = 0; cell < cells; cell++) {
            if (chosen[cell] < 0) {
                values.add(null);
            } else if (averages) {
                values.add(counts[cell] > 0 ? sums[cell] / counts[cell] : column.doubleValue(chosen[cell]));
            } else {
                values.add(column.value(chosen[cell]));
            }
        }
        return new ListedColumn(averages ? DataType.DOUBLE : column.type(), values);
    }

    /** The unknown period has no place in time, so it counts only where there is no other. */
    private boolean prefers(int period, int other) {
        if (isKnown(period) != isKnown(other)) {
            return isKnown(period);
        }
        return switch (overTime.rule()) {
            case FIRST, FIRST_NON_EMPTY -> period < other;
            default -> period > other;
        };
    }

    private boolean isKnown(int period) {
        return periods.axis().tree().hasKey(period);
    }
}
