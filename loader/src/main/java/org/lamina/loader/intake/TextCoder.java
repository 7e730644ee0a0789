package org.lamina.loader.intake;

import it.unimi.dsi.fastutil.HashCommon;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import org.lamina.loader.source.TextCells;
import org.lamina.store.dictionary.DictionaryAppender;

/** Gives a text column's values their codes on one thread. Short texts that recur skip the dictionary and its lock. */
final class TextCoder {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int PLACE_BITS = 10;
    /** Two words hold such a text and its length. */
    private static final int LONGEST_CACHED = 2 * Long.BYTES - 1;

    /** At index {@code 8 + n}, the mask of a word's first n bytes, for n from -8 to 15. */
    private static final long[] FIRST_BYTES = IntStream.rangeClosed(-Long.BYTES, LONGEST_CACHED)
            .mapToLong(n -> n <= 0 ? 0 : n >= Long.BYTES ? -1 : (1L << (Byte.SIZE * n)) - 1)
            .toArray();

    private final DictionaryAppender appender;
    private final long[] heads = new long[1 << PLACE_BITS];
    private final long[] tails = new long[1 << PLACE_BITS];
    private final int[] codes = new int[1 << PLACE_BITS];

    TextCoder(DictionaryAppender appender) {
        this.appender = appender;
    }

    /** Codes cells of one column into an array, from the given index on. */
    void codeAll(TextCells cells, int firstCell, int count, long[] out, int at) {
        byte[] utf8 = cells.utf8();
        int[] starts = cells.starts();
        int[] ends = cells.ends();
        int stride = cells.stride();
        for (int i = 0, cell = firstCell; i < count; i++, cell += stride) {
            out[at + i] = ends[cell] == TextCells.NULL_END ? 0 : code(utf8, starts[cell], ends[cell]);
        }
    }

    int code(byte[] utf8, int from, int to) {
        int length = to - from;
        if (length == 0 || length > LONGEST_CACHED || from + 2 * Long.BYTES > utf8.length) {
            return lookUp(utf8, from, length);
        }
        long head = (long) WORD.get(utf8, from) & FIRST_BYTES[Long.BYTES + length];
        long tail = ((long) WORD.get(utf8, from + Long.BYTES) & FIRST_BYTES[length]) << Byte.SIZE | length;
        int place = (int) (HashCommon.mix(head + 31 * tail) >>> (Long.SIZE - PLACE_BITS));
        if (heads[place] == head && tails[place] == tail) {
            return codes[place];
        }
        // With a second place, two frequent texts that share the first do not keep evicting each other.
        place ^= tails[place] == 0 ? 0 : 1;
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
}
