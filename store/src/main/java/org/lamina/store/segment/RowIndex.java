package org.lamina.store.segment;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * Roaring bitmaps of the rows of a coded column, one for each value of a code's low byte. That is exact for a column of
 * few values, and costs two bytes a row for one of millions; the filter itself then checks the candidates.
 */
public final class RowIndex {
    public static final int BUCKETS = 256;

    private final ByteBuffer bytes;

    RowIndex(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    public static int bucketOf(long code) {
        return (int) code & (BUCKETS - 1);
    }

    static ByteBuffer build(long[] codes, int count) {
        int[] starts = new int[BUCKETS + 1];
        for (int row = 0; row < count; row++) {
            starts[bucketOf(codes[row]) + 1]++;
        }
        Arrays.parallelPrefix(starts, Integer::sum);
        int[] next = starts.clone();
        int[] rows = new int[count];
        for (int row = 0; row < count; row++) {
            rows[next[bucketOf(codes[row])]++] = row;
        }
        List<RoaringBitmap> bitmaps = new ArrayList<>();
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            RoaringBitmapWriter<RoaringBitmap> writer =
                    RoaringBitmapWriter.writer().runCompress(true).get();
            for (int i = starts[bucket]; i < starts[bucket + 1]; i++) {
                writer.add(rows[i]);
            }
            bitmaps.add(writer.get());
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

    public ImmutableRoaringBitmap rows(int bucket) {
        int start = bytes.getInt(bucket * Integer.BYTES);
        return new ImmutableRoaringBitmap(bytes.slice(start, bytes.limit() - start));
    }
}
