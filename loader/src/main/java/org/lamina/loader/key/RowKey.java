package org.lamina.loader.key;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.lamina.loader.rows.Rows;

/** Some columns of a table's {@link Rows}, compared and hashed together. */
public final class RowKey {
    private final int[] columns;

    public RowKey(int[] columns) {
        this.columns = columns.clone();
    }

    /** The columns from the first up to the given count. */
    public static RowKey ofFirst(int count) {
        return new RowKey(IntStream.range(0, count).toArray());
    }

    public int[] columns() {
        return columns.clone();
    }

    public boolean matches(Rows left, int leftRow, Rows right, int rightRow) {
        for (int column : columns) {
            if (left.get(column, leftRow) != right.get(column, rightRow)) {
                return false;
            }
        }
        return true;
    }

    /** Hashes each row. Segments keep these hashes, so the function is part of the format. */
    public long[] hashes(int count, IntFunction<long[]> valuesOfColumn) {
        long[] hashes = new long[count];
        for (int column : columns) {
            long[] values = valuesOfColumn.apply(column);
            for (int row = 0; row < count; row++) {
                hashes[row] = HashCommon.murmurHash3(hashes[row] + values[row] + 0x9E3779B97F4A7C15L);
            }
        }
        return hashes;
    }

    /** Spreads hashes over places, in the order of their low halves. */
    static int place(long hash, int places) {
        return (int) (((hash & 0xFFFFFFFFL) * places) >>> Integer.SIZE);
    }
}
