package org.lamina.loader.rows;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;

/** Sorts rows by one value each. */
public final class RowOrder {
    /** Up to this span, counting values beats comparing them. It holds a century of dates written as yyyymmdd. */
    private static final int COUNTED_SPAN = 1 << 20;

    private RowOrder() {}

    /** The rows in order of their values, with ties as they were; empty if they are in order already. */
    public static Optional<int[]> of(long[] values, int count) {
        int sorted = 1;
        while (sorted < count && values[sorted - 1] <= values[sorted]) {
            sorted++;
        }
        if (sorted >= count) {
            return Optional.empty();
        }
        Frame frame = Frame.of(values, count);
        long span = frame.max() - frame.min();
        if (span >= 0 && span < Math.min(COUNTED_SPAN, 64L * count)) {
            return Optional.of(byCounting(values, count, frame.min(), (int) span));
        }
        int[] order = IntStream.range(0, count).toArray();
        LongArrays.radixSortIndirect(order, values, 0, count, true);
        return Optional.of(order);
    }

    public static void gather(long[] values, int[] order, long[] out) {
        for (int i = 0; i < order.length; i++) {
            out[i] = values[order[i]];
        }
    }

    private static int[] byCounting(long[] values, int count, long min, int span) {
        int[] next = new int[span + 3];
        for (int row = 0; row < count; row++) {
            next[bucket(values[row], min) + 1]++;
        }
        for (int bucket = 1; bucket < next.length; bucket++) {
            next[bucket] += next[bucket - 1];
        }
        int[] order = new int[count];
        for (int row = 0; row < count; row++) {
            order[next[bucket(values[row], min)]++] = row;
        }
        return order;
    }

    private static int bucket(long value, long min) {
        return value == StoredValues.NULL ? 0 : (int) (value - min) + 1;
    }
}
