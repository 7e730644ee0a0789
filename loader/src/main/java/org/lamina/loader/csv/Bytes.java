package org.lamina.loader.csv;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches bytes eight at a time. Every array has {@link #PADDING} bytes to spare after the range searched. */
final class Bytes {
    static final int PADDING = 128;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** Multiplying by this collects the high bits of all bytes in the top byte. */
    private static final long COLLECT_HIGH_BITS = 0x0002040810204081L;

    private Bytes() {}

    static boolean isLineEnd(byte b) {
        return b == '\n' || b == '\r';
    }

    /** The index of the first quote, or the end. */
    static int nextQuote(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long found = ~differs((long) WORD.get(bytes, at), ONES * '"') & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, at + Long.numberOfTrailingZeros(found) / Byte.SIZE);
            }
        }
        return to;
    }

    /**
     * The indexes of all separators and line ends, in order and followed by noise, in the given array or a larger one.
     * Finding them apart from the cells spares the processor a wrong guess at the length of nearly every cell.
     */
    static int[] delimiters(byte[] bytes, int length, byte separator, int[] room) {
        int[] found = room;
        int count = 0;
        for (int from = 0; from < length; from += Long.SIZE) {
            if (found.length < count + Long.SIZE) {
                found = Arrays.copyOf(found, Math.max(2 * count, length / 4) + Long.SIZE);
            }
            for (long bits = delimiterBits(bytes, from, ONES * separator); bits != 0; bits &= bits - 1) {
                found[count++] = from + Long.numberOfTrailingZeros(bits);
            }
        }
        return found;
    }

    static boolean isAscii(byte[] bytes, int length) {
        long bits = 0;
        int words = length / Long.BYTES;
        for (int word = 0; word < words; word++) {
            bits |= (long) WORD.get(bytes, word * Long.BYTES);
        }
        for (int at = words * Long.BYTES; at < length; at++) {
            bits |= bytes[at];
        }
        return (bits & HIGH_BITS) == 0;
    }

    /** One bit for each of 64 bytes. */
    private static long delimiterBits(byte[] bytes, int from, long separators) {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += Long.BYTES) {
            long word = (long) WORD.get(bytes, from + shift);
            long other = differs(word, separators) & differs(word, ONES * '\n') & differs(word, ONES * '\r');
            bits |= (((~other & HIGH_BITS) * COLLECT_HIGH_BITS) >>> (Long.SIZE - Byte.SIZE)) << shift;
        }
        return bits;
    }

    /** Sets the high bit of each byte that differs from the ASCII one that fills the pattern. */
    private static long differs(long word, long pattern) {
        return (((word & ~HIGH_BITS) ^ pattern) + ~HIGH_BITS) | word;
    }
}
