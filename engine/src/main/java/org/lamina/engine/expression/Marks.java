package org.lamina.engine.expression;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Turns a byte for each row, 1 to keep it, into a list of rows. Marking first is two to three times as fast as
 * appending to the list row by row, where the processor must wait for each test to know the next address.
 */
final class Marks {
    private static final VarHandle EIGHT = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Multiplying by this moves the low bit of each byte into the top byte. */
    private static final long GATHER_BITS = 0x0102040810204080L;

    private Marks() {}

    /** Lists the marked ones of consecutive rows, and returns how many. */
    static int ofRun(byte[] marks, int from, int count, int[] selection) {
        int kept = 0;
        for (int start = 0; start < count; start += Long.SIZE) {
            kept = append(bits(marks, start, count), from + start, selection, kept);
        }
        return kept;
    }

    /** Adds the rows of a word's bits to a list, and returns its new length. */
    static int append(long bits, int firstRow, int[] selection, int length) {
        int next = length;
        for (long left = bits; left != 0; left &= left - 1) {
            selection[next++] = firstRow + Long.numberOfTrailingZeros(left);
        }
        return next;
    }

    /** Moves the marked rows to the front of a list, and returns how many. */
    static int ofSelection(byte[] marks, int count, int[] selection) {
        int kept = 0;
        for (int start = 0; start < count; start += Long.SIZE) {
            for (long bits = bits(marks, start, count); bits != 0; bits &= bits - 1) {
                selection[kept++] = selection[start + Long.numberOfTrailingZeros(bits)];
            }
        }
        return kept;
    }

    private static long bits(byte[] marks, int start, int count) {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            bits |= (((long) EIGHT.get(marks, start + shift) * GATHER_BITS) >>> 56) << shift;
        }
        return count - start >= Long.SIZE ? bits : bits & ((1L << (count - start)) - 1);
    }
}
