package org.lamina.operations.feed;

import java.util.Optional;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Table;
import org.lamina.model.table.Watermark;
import org.lamina.store.Store;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.NoteKey;
import org.lamina.store.snapshot.Snapshot;

/** The notes that say how far each table has been read. They commit with its rows. */
public final class Watermarks {
    private static final String KIND = "watermark";

    private Watermarks() {}

    /** The table's settings, if it is read by a watermark. */
    public static Optional<Watermark> of(Table table) {
        return table.feed().flatMap(feed -> feed instanceof Feed.FromJdbc jdbc ? jdbc.watermark() : Optional.empty());
    }

    public static Optional<String> read(Store store, Snapshot snapshot, Table table) {
        return Optional.ofNullable(store.notes(snapshot, table.name(), KIND).get(""));
    }

    /** Makes the next run read the table from its start. */
    public static void reset(Transaction transaction, String table) {
        transaction.setNote(key(table), Optional.empty());
    }

    public static Optional<String> read(Transaction transaction, String table) {
        return transaction.note(key(table));
    }

    static void write(Transaction transaction, String table, String mark) {
        transaction.setNote(key(table), Optional.of(mark));
    }

    private static NoteKey key(String table) {
        return new NoteKey(table, KIND, "");
    }
}
