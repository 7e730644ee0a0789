package org.lamina.sql.run;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexWindowExclusion;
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

    /** Rows from the first to before the end, which are none if the end comes first. */
    private record Span(int first, int end) {
        Span from(int row) {
            return new Span(Math.max(first, row), end);
        }

        Span until(int row) {
            return new Span(first, Math.min(end, row));
        }

        int count(int[] counted) {
            return Math.max(0, before(end, counted) - before(first, counted));
        }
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
            if (call.exclusion() == RexWindowExclusion.EXCLUDE_NO_OTHER) {
                aggregate(call.aggregate().get(), partition, column);
            } else {
                aggregateAroundGaps(call.aggregate().get(), partition, column);
            }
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
            case FIRST_VALUE -> nth(partition, frame(partition, row), counted, 1);
            case LAST_VALUE -> {
                List<Span> frame = frame(partition, row);
                yield nth(
                        partition,
                        frame,
                        counted,
                        frame.stream().mapToInt(span -> span.count(counted)).sum());
            }
            case NTH_VALUE ->
                arguments[1] instanceof Number n ? nth(partition, frame(partition, row), counted, n.longValue()) : null;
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

    /** The value in a frame's nth counted row, from 1. */
    private @Nullable Object nth(Windowing.Partition partition, List<Span> frame, int[] counted, long n) {
        long rest = n;
        for (Span span : frame) {
            if (rest >= 1 && rest <= span.count(counted)) {
                return argumentsOf
                        .apply(partition.rows.get(counted[before(span.first(), counted) + (int) rest - 1]))[0];
            }
            rest -= span.count(counted);
        }
        return null;
    }

    /** What EXCLUDE leaves of a row's frame, in order. */
    private List<Span> frame(Windowing.Partition partition, int row) {
        Span all = new Span(lower.of(partition, row), upper.of(partition, row));
        return switch (call.exclusion()) {
            case EXCLUDE_NO_OTHER -> List.of(all);
            case EXCLUDE_CURRENT_ROW -> List.of(all.until(row), all.from(row + 1));
            case EXCLUDE_GROUP -> List.of(all.until(partition.firstPeer(row)), all.from(partition.afterPeers(row)));
            case EXCLUDE_TIES ->
                List.of(
                        all.until(partition.firstPeer(row)),
                        all.from(row).until(row + 1),
                        all.from(partition.afterPeers(row)));
        };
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

    /** A tally cannot give a row back, so each frame with a gap is added up anew. */
    private void aggregateAroundGaps(SetFunction function, Windowing.Partition partition, int column) {
        long held = allowance.used();
        List<Span> last = List.of();
        Object result = null;
        for (int row = 0; row < partition.rows.size(); row++) {
            List<Span> frame = frame(partition, row);
            if (!frame.equals(last)) {
                Tally tally = Tallies.of(function, allowance);
                for (Span span : frame) {
                    for (int other = span.first(); other < span.end(); other++) {
                        tally.add(argumentsOf.apply(partition.rows.get(other)));
                    }
                }
                result = tally.result();
                last = frame;
                allowance.check();
                allowance.releaseTo(held);
            }
            partition.rows.get(row)[column] = result;
        }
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
