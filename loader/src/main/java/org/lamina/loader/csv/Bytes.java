package org.lamina.loader.csv;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches bytes eight at a time. Every array has {@link #PADDING} bytes to spare after the range searched. */
final class Bytes {
    static final int PADDING = 32;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long PAST_LINE_ENDS = ONES * ('\r' + 1);

    private Bytes() {}

    static boolean isLineEnd(byte b) {
        return b == '\n' || b == '\r';
    }

    /** The index of the first quote, or the end. */
    static int nextQuote(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long found = below((long) WORD.get(bytes, at) ^ (ONES * '"'), ONES);
            if (found != 0) {
                return Math.min(to, at + firstByte(found));
            }
        }
        return to;
    }

    /** The index of the first separator or line end, of which there has to be one. */
    static int nextDelimiter(byte[] bytes, int from, byte separator) {
        long separators = ONES * separator;
        int at = from;
        while (true) {
            long word = (long) WORD.get(bytes, at);
            long found = below(word ^ separators, ONES) | below(word, PAST_LINE_ENDS);
            at += firstByte(found);
            if (found != 0) {
                if (bytes[at] == separator || isLineEnd(bytes[at])) {
                    return at;
                }
                at++;
            }
        }
    }

    static boolean isAscii(byte[] bytes, int length) {
        long bits = 0;
        int at = 0;
        for (; at + Long.BYTES <= length; at += Long.BYTES) {
            bits |= (long) WORD.get(bytes, at);
        }
        for (; at < length; at++) {
            bits |= bytes[at];
        }
        return (bits & HIGH_BITS) == 0;
    }

    /** Sets the high bit of the first byte that is below its bound, and of none before it. */
    private static long below(long word, long bounds) {
        return (word - bounds) & ~word & HIGH_BITS;
    }

    private static int firstByte(long found) {
        return Long.numberOfTrailingZeros(found) / Byte.SIZE;
    }
}
