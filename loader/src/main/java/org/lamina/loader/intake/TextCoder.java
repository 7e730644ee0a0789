package org.lamina.loader.intake;

import it.unimi.dsi.fastutil.HashCommon;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.lamina.store.dictionary.DictionaryAppender;

/** Gives a text column's values their codes on one thread. Short texts that recur skip the dictionary and its lock. */
final class TextCoder {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int PLACE_BITS = 9;
    /** Two words hold such a text and its length. */
    private static final int LONGEST_CACHED = 2 * Long.BYTES - 1;

    private final DictionaryAppender appender;
    private final long[] heads = new long[1 << PLACE_BITS];
    private final long[] tails = new long[1 << PLACE_BITS];
    private final int[] codes = new int[1 << PLACE_BITS];

    TextCoder(DictionaryAppender appender) {
        this.appender = appender;
    }

    int code(byte[] utf8, int from, int to) {
        int length = to - from;
        if (length == 0 || length > LONGEST_CACHED || from + 2 * Long.BYTES > utf8.length) {
            return lookUp(utf8, from, length);
        }
        long head = firstBytes(utf8, from, Math.min(length, Long.BYTES));
        long tail = firstBytes(utf8, from + Long.BYTES, Math.max(0, length - Long.BYTES)) << Byte.SIZE | length;
        int place = (int) (HashCommon.mix(head + 31 * tail) >>> (Long.SIZE - PLACE_BITS));
        if (heads[place] != head || tails[place] != tail) {
            codes[place] = lookUp(utf8, from, length);
            heads[place] = head;
            tails[place] = tail;
        }
        return codes[place];
    }

    private int lookUp(byte[] utf8, int from, int length) {
        synchronized (appender) {
            return appender.code(utf8, from, length);
        }
    }

    private static long firstBytes(byte[] utf8, int from, int count) {
        // Shifted in two halves, because a shift by 64 does nothing.
        int half = count * Byte.SIZE / 2;
        return (long) WORD.get(utf8, from) & ~(-1L << half << half);
    }
}
