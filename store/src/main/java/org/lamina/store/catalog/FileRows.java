package org.lamina.store.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The catalog's record of which files belong to which snapshots. */
public final class FileRows {
    private static final String SELECT = """
            SELECT id, table_name, row_count, bytes, role, month, segment_id, definition, fingerprint, column_id,
                   first_code
            FROM data_file""";

    private FileRows() {}

    /** The files of the later snapshot that joined after the earlier one, oldest first. */
    public static List<FileEntry> added(Sql sql, long earlier, long later) throws SQLException {
        return sql.list(
                SELECT + " WHERE since > ? AND since <= ? AND (until IS NULL OR until > ?) ORDER BY since, ordinal",
                FileRows::read,
                earlier,
                later,
                later);
    }

    /** The files of the earlier snapshot that were retired by the later one. */
    public static List<FileEntry> retired(Sql sql, long earlier, long later) throws SQLException {
        return sql.list(
                SELECT + " WHERE until > ? AND until <= ? AND +since <= ?", FileRows::read, earlier, later, earlier);
    }

    public static boolean isLive(Sql sql, String id) throws SQLException {
        return sql.number("SELECT count(*) FROM data_file WHERE id = ? AND +until IS NULL", id) > 0;
    }

    /** Retires a file and its aggregates. Returns false if it was retired already. */
    public static boolean retire(Sql sql, String id, long snapshot) throws SQLException {
        sql.update("UPDATE data_file SET until = ? WHERE segment_id = ? AND +until IS NULL", snapshot, id);
        return sql.update("UPDATE data_file SET until = ? WHERE id = ? AND +until IS NULL", snapshot, id) > 0;
    }

    public static void insert(Sql sql, FileEntry file, long snapshot, int ordinal) throws SQLException {
        FileRow row = FileRow.of(file);
        sql.update(
                "INSERT INTO data_file VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                row.id(),
                row.table(),
                row.rows(),
                row.bytes(),
                row.role(),
                row.month(),
                row.segmentId(),
                row.definition(),
                row.fingerprint(),
                row.columnId(),
                row.firstCode(),
                snapshot,
                ordinal);
    }

    private static FileEntry read(ResultSet row) throws SQLException {
        return new FileRow(
                        row.getString(1),
                        row.getString(2),
                        row.getInt(3),
                        row.getLong(4),
                        row.getString(5),
                        row.getString(6),
                        row.getString(7),
                        row.getString(8),
                        row.getLong(9),
                        row.getInt(10),
                        row.getInt(11))
                .toEntry();
    }
}
