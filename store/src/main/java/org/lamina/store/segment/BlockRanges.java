package org.lamina.store.segment;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The least and greatest stored long in each block of a column. NULL counts as the least. */
public final class BlockRanges {
    private static final int BYTES_PER_BLOCK = 2 * Long.BYTES;

    private final ByteBuffer ranges;

    BlockRanges(ByteBuffer ranges) {
        this.ranges = ranges;
    }

    static ByteBuffer build(long[] values, int count) {
        ByteBuffer ranges =
                ByteBuffer.allocate(Segment.blocks(count) * BYTES_PER_BLOCK).order(ByteOrder.LITTLE_ENDIAN);
        for (int from = 0; from < count; from += Segment.BLOCK_ROWS) {
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int row = from, end = Math.min(count, from + Segment.BLOCK_ROWS); row < end; row++) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
            ranges.putLong(min).putLong(max);
        }
        return ranges.flip();
    }

    public long lowest(int block) {
        return ranges.getLong(block * BYTES_PER_BLOCK);
    }

    public long highest(int block) {
        return ranges.getLong(block * BYTES_PER_BLOCK + Long.BYTES);
    }
}
