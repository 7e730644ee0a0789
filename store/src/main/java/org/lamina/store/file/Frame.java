package org.lamina.store.file;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * How a column's values are packed: each as its unsigned distance from a base, in the fewest whole bytes that fit. Where
 * the column has NULLs, a distance of zero is NULL. At eight bytes, values are stored as they are.
 *
 * @param min the least value that is not NULL; above {@code max} if there is none
 */
public record Frame(long min, long max, boolean hasNull) {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    public static Frame of(long[] values, int count) {
        return of(values, 0, count);
    }

    public static Frame of(long[] values, int from, int to) {
        long min = Long.MAX_VALUE;
        long max = StoredValues.NULL;
        boolean hasNull = false;
        for (int row = from; row < to; row++) {
            long value = values[row];
            // Most values pass this, and a branch that is predicted beats waiting for the last row's minimum.
            if (value >= min && value <= max) {
                continue;
            }
            if (value == StoredValues.NULL) {
                hasNull = true;
            } else {
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
        }
        return new Frame(min, max, hasNull);
    }

    public boolean hasValues() {
        return min <= max;
    }

    /** The least stored long, NULL included. */
    public long lowest() {
        return hasNull ? StoredValues.NULL : min;
    }

    public Frame union(Frame other) {
        return new Frame(Math.min(min, other.min), Math.max(max, other.max), hasNull || other.hasNull);
    }

    long base() {
        return !hasValues() ? 0 : hasNull ? min - 1 : min;
    }

    int width() {
        long span = hasValues() ? max - base() : 0;
        return span >>> 8 == 0 ? 1 : span >>> 16 == 0 ? 2 : span >>> 32 == 0 ? 4 : 8;
    }

    /** Packs values that lie in this frame, for {@link NumberColumn} to read. */
    public ByteBuffer pack(long[] values, int count) {
        int width = width();
        long base = base();
        ByteBuffer packed = ByteBuffer.allocate(count * width).order(ByteOrder.LITTLE_ENDIAN);
        if (width == Long.BYTES) {
            packed.asLongBuffer().put(values, 0, count);
            return packed;
        }
        byte[] bytes = packed.array();
        if (width == Byte.BYTES) {
            for (int row = 0; row < count; row++) {
                bytes[row] = (byte) distance(values[row], base);
            }
        } else if (width == Short.BYTES) {
            for (int row = 0; row < count; row++) {
                SHORTS.set(bytes, row * Short.BYTES, (short) distance(values[row], base));
            }
        } else {
            for (int row = 0; row < count; row++) {
                INTS.set(bytes, row * Integer.BYTES, (int) distance(values[row], base));
            }
        }
        return packed;
    }

    private static long distance(long value, long base) {
        return value == StoredValues.NULL ? 0 : value - base;
    }
}
