package org.lamina.store.catalog;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/** The catalog's record of the notes in each snapshot. */
public final class NoteRows {
    private static final String OF_KIND = "SELECT name, content FROM table_note WHERE table_name = ? AND kind = ?"
            + " AND since <= ? AND (until IS NULL OR until > ?)";

    private static final NoteKey IDENTITY = new NoteKey("", "store", "identity");

    /** A note with its name. */
    public record Note(NoteKey key, String content) {}

    private NoteRows() {}

    public static List<Note> everything(Sql sql, long snapshot) throws SQLException {
        return sql.list(
                "SELECT table_name, kind, name, content FROM table_note WHERE since <= ? AND (until IS NULL OR until > ?)",
                row -> new Note(new NoteKey(row.getString(1), row.getString(2), row.getString(3)), row.getString(4)),
                snapshot,
                snapshot);
    }

    /** Tells a store from others, and passes to one that is restored from it. It is chosen when first asked for. */
    public static String identity(Sql sql, long snapshot) throws SQLException {
        Optional<String> known = find(sql, snapshot, IDENTITY);
        if (known.isPresent()) {
            return known.get();
        }
        String chosen = UUID.randomUUID().toString();
        // Until a restore that has committed meanwhile, which brought its own.
        sql.update(
                "INSERT INTO table_note SELECT ?, ?, ?, ?, 0, min(since) FROM table_note WHERE table_name = ''",
                IDENTITY.table(),
                IDENTITY.kind(),
                IDENTITY.name(),
                chosen);
        return chosen;
    }

    public static Optional<String> find(Sql sql, long snapshot, NoteKey key) throws SQLException {
        return sql
                .list(
                        OF_KIND + " AND name = ?",
                        row -> row.getString(2),
                        key.table(),
                        key.kind(),
                        snapshot,
                        snapshot,
                        key.name())
                .stream()
                .findFirst();
    }

    /** Contents by name. */
    public static SortedMap<String, String> all(Sql sql, long snapshot, String table, String kind) throws SQLException {
        SortedMap<String, String> notes = new TreeMap<>();
        sql.list(OF_KIND, row -> Map.entry(row.getString(1), row.getString(2)), table, kind, snapshot, snapshot)
                .forEach(note -> notes.put(note.getKey(), note.getValue()));
        return notes;
    }

    public static List<NoteKey> keys(Sql sql, long snapshot, String table) throws SQLException {
        return sql.list(
                "SELECT kind, name FROM table_note WHERE table_name = ? AND since <= ? AND (until IS NULL OR until > ?)",
                row -> new NoteKey(table, row.getString(1), row.getString(2)),
                table,
                snapshot,
                snapshot);
    }

    /** Sets a note from this snapshot on, or removes it. */
    public static void set(Sql sql, long snapshot, NoteKey key, Optional<String> content) throws SQLException {
        sql.update(
                "UPDATE table_note SET until = ? WHERE table_name = ? AND kind = ? AND name = ? AND until IS NULL",
                snapshot,
                key.table(),
                key.kind(),
                key.name());
        if (content.isPresent()) {
            sql.update(
                    "INSERT INTO table_note VALUES (?, ?, ?, ?, ?, NULL)",
                    key.table(),
                    key.kind(),
                    key.name(),
                    content.get(),
                    snapshot);
        }
    }
}
