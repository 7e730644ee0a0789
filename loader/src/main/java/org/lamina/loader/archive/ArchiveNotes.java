package org.lamina.loader.archive;

import java.nio.ByteBuffer;
import java.time.YearMonth;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.lamina.store.Store;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.NoteKey;
import org.lamina.store.snapshot.Snapshot;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** The notes of one table that say which months have left, and which of their rows are not to come back. */
public final class ArchiveNotes {
    private static final String MONTH = "archived";
    private static final String WITHDRAWN = "withdrawn";
    private static final String RETURNED = "returned";

    private final Transaction transaction;
    private final String table;

    public ArchiveNotes(Transaction transaction, String table) {
        this.transaction = transaction;
        this.table = table;
    }

    /** The months that have left, in a pinned snapshot. */
    public static SortedMap<YearMonth, ArchivedMonth> read(Store store, Snapshot snapshot, String table) {
        return parse(store.notes(snapshot, table, MONTH));
    }

    public static long withdrawnRows(Store store, Snapshot snapshot, String table, YearMonth month) {
        return positions(Optional.ofNullable(
                        store.notes(snapshot, table, WITHDRAWN).get(month.toString())))
                .getLongCardinality();
    }

    public SortedMap<YearMonth, ArchivedMonth> all() {
        return parse(transaction.notes(table, MONTH));
    }

    public Optional<ArchivedMonth> find(YearMonth month) {
        return transaction.note(key(MONTH, month)).map(note -> ArchivedMonth.parse(month.toString(), note));
    }

    public void put(ArchivedMonth archived) {
        transaction.setNote(key(MONTH, archived.month()), Optional.of(archived.note()));
    }

    public void forget(YearMonth month) {
        transaction.setNote(key(MONTH, month), Optional.empty());
        transaction.setNote(key(WITHDRAWN, month), Optional.empty());
    }

    /** The positions in a month's file of the rows that loads have replaced or deleted since. */
    public RoaringBitmap withdrawn(YearMonth month) {
        return positions(transaction.note(key(WITHDRAWN, month)));
    }

    public void withdraw(YearMonth month, RoaringBitmap more) {
        RoaringBitmap all = RoaringBitmap.or(withdrawn(month), more);
        all.runOptimize();
        ByteBuffer bytes = ByteBuffer.allocate(all.serializedSizeInBytes());
        all.serialize(bytes);
        transaction.setNote(
                key(WITHDRAWN, month), Optional.of(Base64.getEncoder().encodeToString(bytes.array())));
    }

    /** Whether this is the file that the month last came back from. */
    public boolean hasReturned(YearMonth month, String seal) {
        return transaction.note(key(RETURNED, month)).equals(Optional.of(seal));
    }

    public void returned(YearMonth month, String seal) {
        forget(month);
        transaction.setNote(key(RETURNED, month), Optional.of(seal));
    }

    private static RoaringBitmap positions(Optional<String> note) {
        return note.map(text -> new RoaringBitmap(new ImmutableRoaringBitmap(
                        ByteBuffer.wrap(Base64.getDecoder().decode(text)))))
                .orElseGet(RoaringBitmap::new);
    }

    private static SortedMap<YearMonth, ArchivedMonth> parse(Map<String, String> notes) {
        SortedMap<YearMonth, ArchivedMonth> months = new TreeMap<>();
        notes.forEach((month, note) -> months.put(YearMonth.parse(month), ArchivedMonth.parse(month, note)));
        return months;
    }

    private NoteKey key(String kind, YearMonth month) {
        return new NoteKey(table, kind, month.toString());
    }
}
