package org.lamina.store.segment;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The index of a column of many codes: where each bucket starts, then the rows of all buckets in three bytes each.
 * Bitmaps of so few rows would be mostly headers.
 */
final class ListIndex implements RowIndex {
    private static final int ROW_BYTES = 3;
    private static final int ROW_MASK = (1 << (ROW_BYTES * Byte.SIZE)) - 1;
    private static final int LEAST_ROWS_PER_BUCKET = 8;

    private final ByteBuffer bytes;
    private final int buckets;

    ListIndex(ByteBuffer bytes) {
        this.bytes = bytes;
        this.buckets = bytes.getInt(0);
    }

    static ByteBuffer build(long[] codes, int count, int greatestCode) {
        int buckets = Integer.highestOneBit((int) Math.min(2L * greatestCode, count / LEAST_ROWS_PER_BUCKET));
        int[] next = new int[buckets + 1];
        for (int row = 0; row < count; row++) {
            next[((int) codes[row] & (buckets - 1)) + 1] += ROW_BYTES;
        }
        next[0] = (buckets + 2) * Integer.BYTES;
        for (int bucket = 0; bucket < buckets; bucket++) {
            next[bucket + 1] += next[bucket];
        }
        // One byte more, since a row is read as an int.
        byte[] out = new byte[next[buckets] + 1];
        ByteBuffer.wrap(out)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .put(buckets)
                .put(next);
        for (int row = 0; row < count; row++) {
            int bucket = (int) codes[row] & (buckets - 1);
            int at = next[bucket];
            next[bucket] = at + ROW_BYTES;
            out[at] = (byte) row;
            out[at + 1] = (byte) (row >>> 8);
            out[at + 2] = (byte) (row >>> 16);
        }
        return ByteBuffer.wrap(out);
    }

    @Override
    public int buckets() {
        return buckets;
    }

    @Override
    public int rowCount(int bucket) {
        return (start(bucket + 1) - start(bucket)) / ROW_BYTES;
    }

    @Override
    public void mark(int[] wanted, long[] bits) {
        for (int bucket : wanted) {
            for (int at = start(bucket), end = start(bucket + 1); at < end; at += ROW_BYTES) {
                int row = bytes.getInt(at) & ROW_MASK;
                bits[row >>> 6] |= 1L << row;
            }
        }
    }

    private int start(int bucket) {
        return bytes.getInt((bucket + 1) * Integer.BYTES);
    }
}
