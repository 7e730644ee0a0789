package org.lamina.sql.run;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.sql.block.SetFunction;
import org.lamina.sql.block.WindowCall;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;

/** Computes one window function, a partition at a time. */
final class WindowValues {
    private final WindowCall call;
    private final Allowance allowance;
    private final UnaryOperator<@Nullable Object[]> argumentsOf;
    private final Edge lower;
    private final Edge upper;

    /** The first row of a frame, or the one after its last. */
    private interface Edge {
        int of(Windowing.Partition partition, int row);
    }

    WindowValues(WindowCall call, List<Term> layout, Allowance allowance) {
        this.call = call;
        this.allowance = allowance;
        this.argumentsOf = Evaluators.row(call.arguments(), layout);
        this.lower = edge(call.lower(), false, layout);
        this.upper = edge(call.upper(), true, layout);
    }

    void fill(Windowing.Partition partition, int column) {
        if (call.aggregate().isPresent()) {
            aggregate(call.aggregate().get(), partition, column);
            return;
        }
        int[] counted = IntStream.range(0, partition.rows.size())
                .filter(row -> !call.skipsNulls() || argumentsOf.apply(partition.rows.get(row))[0] != null)
                .toArray();
        for (int row = 0; row < partition.rows.size(); row++) {
            partition.rows.get(row)[column] = value(partition, row, counted);
        }
    }

    /** A function that picks another row counts only the given ones: all, unless it ignores NULLs. */
    private @Nullable Object value(Windowing.Partition partition, int row, int[] counted) {
        int size = partition.rows.size();
        @Nullable Object[] arguments = argumentsOf.apply(partition.rows.get(row));
        return switch (call.kind()) {
            case ROW_NUMBER -> row + 1L;
            case RANK -> partition.firstPeer(row) + 1L;
            case DENSE_RANK -> partition.group(row) + 1L;
            case PERCENT_RANK -> partition.firstPeer(row) / Math.max(1.0, size - 1.0);
            case CUME_DIST -> partition.afterPeers(row) / (double) size;
            case NTILE -> arguments[0] instanceof Number tiles ? tile(row, size, tiles.longValue()) : null;
            case FIRST_VALUE -> inFrame(partition, row, counted, before(lower.of(partition, row), counted));
            case LAST_VALUE -> inFrame(partition, row, counted, before(upper.of(partition, row), counted) - 1L);
            case NTH_VALUE ->
                arguments[1] instanceof Number n
                        ? inFrame(
                                partition, row, counted, before(lower.of(partition, row), counted) + n.longValue() - 1)
                        : null;
            default -> {
                if (!(arguments[1] instanceof Number distance)) {
                    yield null;
                }
                long ahead = call.kind() == SqlKind.LAG ? -distance.longValue() : distance.longValue();
                if (ahead == 0) {
                    yield arguments[0];
                }
                long other = ahead < 0 ? before(row, counted) + ahead : before(row + 1, counted) + ahead - 1;
                yield other >= 0 && other < counted.length
                        ? argumentsOf.apply(partition.rows.get(counted[(int) other]))[0]
                        : arguments[2];
            }
        };
    }

    /** The first tiles take the rows that are left over. */
    private static Object tile(int row, int size, long tiles) {
        if (tiles < 1) {
            throw new LaminaException(ErrorCode.BAD_VALUE, "NTILE needs at least one tile, not " + tiles + ".");
        }
        long small = size / tiles;
        long inLarge = size % tiles * (small + 1);
        return 1 + (row < inLarge ? row / (small + 1) : size % tiles + (row - inLarge) / small);
    }

    private @Nullable Object inFrame(Windowing.Partition partition, int row, int[] counted, long place) {
        int other = place >= 0 && place < counted.length ? counted[(int) place] : -1;
        return other >= lower.of(partition, row) && other < upper.of(partition, row)
                ? argumentsOf.apply(partition.rows.get(other))[0]
                : null;
    }

    /** How many of the counted rows come before a row. */
    private static int before(int row, int[] counted) {
        int place = Arrays.binarySearch(counted, row);
        return place < 0 ? -place - 1 : place;
    }

    /** Adds to the last frame's tally where a frame only grows, going backwards if the frames reach to the end. */
    private void aggregate(SetFunction function, Windowing.Partition partition, int column) {
        int size = partition.rows.size();
        boolean backwards =
                call.upper() instanceof WindowCall.Unbounded && function.name() != SetFunction.Name.STRING_AGG;
        long held = allowance.used();
        Tally tally = null;
        Object result = null;
        int from = 0;
        int to = 0;
        for (int step = 0; step < size; step++) {
            int row = backwards ? size - 1 - step : step;
            int first = lower.of(partition, row);
            int end = Math.max(first, upper.of(partition, row));
            if (tally == null || first != from || end != to) {
                if (tally == null || first > from || end < to) {
                    allowance.releaseTo(held);
                    tally = Tallies.of(function, allowance);
                    from = first;
                    to = first;
                }
                for (; to < end; to++) {
                    tally.add(argumentsOf.apply(partition.rows.get(to)));
                }
                for (; from > first; from--) {
                    tally.add(argumentsOf.apply(partition.rows.get(from - 1)));
                }
                result = tally.result();
                allowance.check();
            }
            partition.rows.get(row)[column] = result;
        }
        allowance.releaseTo(held);
    }

    private Edge edge(WindowCall.Bound bound, boolean isEnd, List<Term> layout) {
        if (bound instanceof WindowCall.Reach reach) {
            return reach(reach, isEnd, layout);
        }
        if (!(bound instanceof WindowCall.Offset offset)) {
            return (partition, row) -> isEnd ? partition.rows.size() : 0;
        }
        if (call.byRows()) {
            return (partition, row) -> Math.clamp(row + offset.rows() + (isEnd ? 1 : 0), 0, partition.rows.size());
        }
        return isEnd ? Windowing.Partition::afterPeers : Windowing.Partition::firstPeer;
    }

    private static Edge reach(WindowCall.Reach reach, boolean isEnd, List<Term> layout) {
        Term.Body keyOf = Evaluators.of(reach.key().value(), layout);
        Term.Body limitOf = Evaluators.of(reach.limit(), layout);
        Comparator<@Nullable Object> order = reach.key().order();
        return (partition, row) -> {
            Object limit = limitOf.apply(partition.rows.get(row));
            int low = 0;
            for (int high = partition.rows.size(); low < high; ) {
                int middle = (low + high) >>> 1;
                if (order.compare(keyOf.apply(partition.rows.get(middle)), limit) < (isEnd ? 1 : 0)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        };
    }
}
