package org.lamina.store.segment;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lamina.store.file.Frame;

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
            Frame block = Frame.of(values, from, Math.min(count, from + Segment.BLOCK_ROWS));
            ranges.putLong(block.lowest()).putLong(block.max());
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
