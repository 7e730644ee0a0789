package org.lamina.loader.intake;

import org.lamina.store.dictionary.DictionaryAppender;
import org.lamina.store.file.StoredValues;

/** Gives a reference column's values their codes, a block at a time. Safe for threads. */
final class NumberCoder {
    /** With 32 bits of the value in an entry and these in its place, a hit is exact for values of 52 bits. */
    private static final int PLACE_BITS = 20;

    private static final int PLACES = 1 << PLACE_BITS;
    /** A smaller load would spend longer clearing the cache than it saves. */
    private static final int CACHE_FROM_VALUES = 1 << 17;

    private final DictionaryAppender appender;
    private long[] cache = {};
    private long valuesSeen;

    NumberCoder(DictionaryAppender appender) {
        this.appender = appender;
    }

    /** Replaces stored values by their codes. */
    void code(long[] values, int count) {
        synchronized (appender) {
            valuesSeen += count;
            if (valuesSeen < CACHE_FROM_VALUES) {
                codeRuns(values, count);
            } else {
                codeThroughCache(values, count);
            }
        }
    }

    private void codeRuns(long[] values, int count) {
        long previous = StoredValues.NULL;
        int code = 0;
        for (int row = 0; row < count; row++) {
            if (values[row] != previous) {
                previous = values[row];
                code = appender.code(previous);
            }
            values[row] = code;
        }
    }

    /** Keys are mostly dense, so their low bits find a code in one read where the dictionary takes several. */
    private void codeThroughCache(long[] values, int count) {
        if (cache.length == 0) {
            cache = new long[PLACES];
        }
        long[] entries = cache;
        for (int row = 0; row < count; row++) {
            long value = values[row];
            int place = (int) value & (PLACES - 1);
            long entry = entries[place];
            int code = (int) entry;
            if (code == 0 || entry >> Integer.SIZE != value >> PLACE_BITS) {
                code = appender.code(value);
                long rest = value >> PLACE_BITS;
                entries[place] = rest == (int) rest ? rest << Integer.SIZE | code : 0;
            }
            values[row] = code;
        }
    }
}
