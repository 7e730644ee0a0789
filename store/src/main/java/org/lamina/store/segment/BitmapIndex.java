package org.lamina.store.segment;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.roaringbitmap.ArrayContainer;
import org.roaringbitmap.Container;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** The index of a column of few codes: a Roaring bitmap of rows for each. */
final class BitmapIndex implements RowIndex {
    static final int BUCKETS = 256;

    // Roaring's format fixes both.
    private static final int CONTAINER_ROWS = 1 << 16;
    private static final int MOST_ARRAY_ROWS = 4096;

    private final ByteBuffer bytes;

    BitmapIndex(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    static ByteBuffer build(long[] codes, int count) {
        List<RoaringBitmap> bitmaps =
                Stream.generate(RoaringBitmap::new).limit(BUCKETS).toList();
        for (int from = 0; from < count; from += CONTAINER_ROWS) {
            char[][] rows = rowsByBucket(codes, from, Math.min(CONTAINER_ROWS, count - from));
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                if (rows[bucket].length > 0) {
                    bitmaps.get(bucket).append((char) (from / CONTAINER_ROWS), containerOf(rows[bucket]));
                }
            }
        }
        int header = BUCKETS * Integer.BYTES;
        ByteBuffer out = ByteBuffer.allocate(header
                        + bitmaps.stream()
                                .mapToInt(RoaringBitmap::serializedSizeInBytes)
                                .sum())
                .order(ByteOrder.LITTLE_ENDIAN)
                .position(header);
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            out.putInt(bucket * Integer.BYTES, out.position());
            bitmaps.get(bucket).serialize(out);
        }
        return out.flip();
    }

    private static char[][] rowsByBucket(long[] codes, int from, int count) {
        int[] left = new int[BUCKETS];
        for (int row = 0; row < count; row++) {
            left[(int) codes[from + row]]++;
        }
        char[][] rows = new char[BUCKETS][];
        Arrays.setAll(rows, bucket -> new char[left[bucket]]);
        for (int row = count - 1; row >= 0; row--) {
            int bucket = (int) codes[from + row];
            rows[bucket][--left[bucket]] = (char) row;
        }
        return rows;
    }

    private static Container containerOf(char[] rows) {
        ArrayContainer array = new ArrayContainer(rows);
        return (rows.length > MOST_ARRAY_ROWS ? array.toBitmapContainer() : array).runOptimize();
    }

    @Override
    public int buckets() {
        return BUCKETS;
    }

    @Override
    public int rowCount(int bucket) {
        return rows(bucket).getCardinality();
    }

    @Override
    public void mark(int[] buckets, long[] bits) {
        for (int bucket : buckets) {
            rows(bucket).forEach((int row) -> bits[row >>> 6] |= 1L << row);
        }
    }

    private ImmutableRoaringBitmap rows(int bucket) {
        int start = bytes.getInt(bucket * Integer.BYTES);
        return new ImmutableRoaringBitmap(bytes.slice(start, bytes.limit() - start));
    }
}
