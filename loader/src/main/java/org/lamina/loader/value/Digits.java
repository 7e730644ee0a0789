package org.lamina.loader.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/** Reads runs of ASCII digits, eight at a time. */
final class Digits {
    /** As many as always fit a long. */
    static final int MOST = 18;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(MOST + 1).toArray();

    private Digits() {}

    static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** The number that the bytes spell, or -1 unless they are 1 to {@link #MOST} digits. */
    static long parse(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length < 1 || length > Long.BYTES || from + Long.BYTES > bytes.length) {
            return parseSingly(bytes, from, to);
        }
        // The shift drops the bytes past the end and brings in leading zeros.
        long digits = ((long) WORD.get(bytes, from) ^ 0x3030303030303030L) << (Long.SIZE - Byte.SIZE * length);
        if ((((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L) != 0) {
            return -1;
        }
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    private static long parseSingly(byte[] bytes, int from, int to) {
        if (to <= from || to - from > MOST) {
            return -1;
        }
        long number = 0;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }
}
