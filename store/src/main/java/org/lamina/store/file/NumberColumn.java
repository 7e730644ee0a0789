package org.lamina.store.file;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * One packed column, read a block at a time.
 *
 * <p>A column whose values span a small range can also be read as <em>positions</em> in an array over that range: 0
 * for NULL, else the value minus an origin that lies below every value.
 */
public final class NumberColumn {
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private record Distances(long first, long last) {
        /** By arithmetic: the compiler would make a branch of a comparison that once looked predictable. */
        byte mark(long distance) {
            return (byte) (~(isLess(distance, first) | isLess(last, distance)) >>> 63);
        }

        private static long isLess(long a, long b) {
            return (a - b) ^ ((a ^ b) & ((a - b) ^ a));
        }
    }

    private final ByteBuffer data;
    private final Frame frame;
    private final int width;
    private final long base;

    public NumberColumn(ByteBuffer data, Frame frame) {
        this(data, frame, frame.width());
    }

    private NumberColumn(ByteBuffer data, Frame frame, int width) {
        this.data = data;
        this.frame = frame;
        this.width = width;
        this.base = frame.base();
    }

    /** A column with the same value in every row. */
    public static NumberColumn constant(long value) {
        return new NumberColumn(ByteBuffer.allocate(0), Frame.of(new long[] {value}, 1), 0);
    }

    public Frame frame() {
        return frame;
    }

    public long get(int row) {
        long distance = distance(row);
        return width == Long.BYTES ? distance : distance == 0 && frame.hasNull() ? StoredValues.NULL : base + distance;
    }

    public long[] readAll(int rowCount) {
        long[] values = new long[rowCount];
        read(0, rowCount, values);
        return values;
    }

    public void read(int from, int count, long[] out) {
        ByteBuffer bytes = data;
        long offset = base;
        switch (width) {
            case 0 -> Arrays.fill(out, 0, count, offset);
            case 1 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = offset + (bytes.get(from + i) & 0xFF);
                }
            }
            case 2 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = offset + bytes.getChar((from + i) << 1);
                }
            }
            case 4 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = offset + (bytes.getInt((from + i) << 2) & 0xFFFFFFFFL);
                }
            }
            default -> bytes.asLongBuffer().get(from, out, 0, count);
        }
        restoreNulls(out, count);
    }

    public void gather(int[] rows, int count, long[] out) {
        long offset = width == Long.BYTES ? 0 : base;
        for (int i = 0; i < count; i++) {
            out[i] = offset + distance(rows[i]);
        }
        restoreNulls(out, count);
    }

    public void readPositions(int from, int count, long origin, int[] out) {
        ByteBuffer bytes = data;
        int shift = (int) (base - origin);
        switch (width) {
            case 0 -> Arrays.fill(out, 0, count, shift);
            case 1 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = shift + (bytes.get(from + i) & 0xFF);
                }
            }
            case 2 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = shift + bytes.getChar((from + i) << 1);
                }
            }
            default -> {
                bytes.asIntBuffer().get(from, out, 0, count);
                for (int i = 0; i < count; i++) {
                    out[i] += shift;
                }
            }
        }
        zeroNulls(out, count, shift);
    }

    public void gatherPositions(int[] rows, int count, long origin, int[] out) {
        int shift = (int) (base - origin);
        for (int i = 0; i < count; i++) {
            out[i] = shift + (int) distance(rows[i]);
        }
        zeroNulls(out, count, shift);
    }

    /**
     * Writes 1 for each row whose value lies between two bounds, else 0. NULL lies between none.
     */
    public void markBetween(int from, int count, long low, long high, byte[] marks) {
        Distances range = distancesBetween(low, high);
        int done = 0;
        if (width == 1 && range.last() < 0x80 && frame.max() - base < 0x80) {
            // Eight rows at once: the top bit of each byte takes the outcome of a subtraction.
            long atLeast = range.first() * EACH_BYTE;
            long atMost = (range.last() | 0x80) * EACH_BYTE;
            for (; done + Long.BYTES <= count; done += Long.BYTES) {
                long eight = data.getLong(from + done);
                EIGHT_BYTES.set(
                        marks, done, ((((eight | (EACH_BYTE << 7)) - atLeast) & (atMost - eight)) >>> 7) & EACH_BYTE);
            }
        }
        for (int i = done; i < count; i++) {
            marks[i] = range.mark(distance(from + i));
        }
    }

    public void markBetween(int[] rows, int count, long low, long high, byte[] marks) {
        Distances range = distancesBetween(low, high);
        for (int i = 0; i < count; i++) {
            marks[i] = range.mark(distance(rows[i]));
        }
    }

    private Distances distancesBetween(long low, long high) {
        long first = Math.max(low, frame.min());
        long last = Math.min(high, frame.max());
        long offset = width == Long.BYTES ? 0 : base;
        return first > last ? new Distances(1, 0) : new Distances(first - offset, last - offset);
    }

    private long distance(int row) {
        if (width == 4) {
            return data.getInt(row << 2) & 0xFFFFFFFFL;
        }
        if (width == 2) {
            return data.getChar(row << 1);
        }
        if (width == 1) {
            return data.get(row) & 0xFF;
        }
        return width == 0 ? 0 : data.getLong(row << 3);
    }

    private void restoreNulls(long[] values, int count) {
        if (frame.hasNull() && width != Long.BYTES) {
            for (int i = 0; i < count; i++) {
                values[i] = values[i] == base ? StoredValues.NULL : values[i];
            }
        }
    }

    private void zeroNulls(int[] positions, int count, int shift) {
        if (frame.hasNull()) {
            for (int i = 0; i < count; i++) {
                positions[i] = positions[i] == shift ? 0 : positions[i];
            }
        }
    }
}
