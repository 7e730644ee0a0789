package org.lamina.loader.intake;

import org.lamina.loader.rows.TableWork;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.dictionary.DictionaryAppender;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * Gives codes to the keys that later rows are likely to bring: those of the tables referred to. Whenever a reference
 * gains a code, the engine derives its look-up arrays anew, which for a large dimension takes far longer than loading a
 * day. With every member coded at the first such load, the following ones find those arrays cached.
 */
final class ExpectedKeys {
    /** A larger table is facts rather than a dimension, and few of its keys may ever be referred to. */
    private static final int MOST_TARGET_ROWS = 1 << 22;

    private ExpectedKeys() {}

    /** Covers the references that have gained codes since the given state of the table. */
    static void code(TableWork work, TableSnapshot before) {
        Snapshot snapshot = work.transaction().snapshot();
        work.forEach(work.table().references(), reference -> {
            StoredColumn column = before.column(reference.column());
            TableSnapshot target = snapshot.table(reference.table());
            int codes = snapshot.table(before.name()).dictionary(column).size();
            if (codes > before.dictionary(column).size()
                    && codes < target.rows()
                    && target.rows() <= MOST_TARGET_ROWS) {
                DictionaryAppender appender = work.transaction().appender(before.name(), column);
                codeAll(target, target.column(reference.targetColumn()), appender);
            }
        });
    }

    private static void codeAll(TableSnapshot target, StoredColumn key, DictionaryAppender appender) {
        Dictionary keys = target.dictionary(key);
        for (Segment segment : target.segments()) {
            for (long stored : segment.column(key).readAll(segment.rows())) {
                if (!key.type().isText()) {
                    appender.code(key.coded() ? keys.stored((int) stored) : stored);
                } else if (stored != key.storedNull()) {
                    byte[] utf8 = keys.utf8((int) stored);
                    appender.code(utf8, 0, utf8.length);
                }
            }
        }
    }
}
