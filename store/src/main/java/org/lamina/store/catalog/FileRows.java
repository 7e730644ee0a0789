package org.lamina.store.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;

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
        FileEntry.Rows rows = file.role() instanceof FileEntry.Rows role ? role : null;
        FileEntry.Summary summary = file.role() instanceof FileEntry.Summary role ? role : null;
        FileEntry.Codes codes = file.role() instanceof FileEntry.Codes role ? role : null;
        sql.update(
                "INSERT INTO data_file VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                file.id(),
                file.table(),
                file.rows(),
                file.bytes(),
                rows != null ? (rows.merged() ? "merged" : "increment") : summary != null ? "aggregate" : "dictionary",
                rows == null ? null : rows.month().map(YearMonth::toString).orElse(null),
                summary == null ? null : summary.segmentId(),
                summary == null ? null : summary.definition(),
                summary == null ? null : summary.fingerprint(),
                codes == null ? null : codes.columnId(),
                codes == null ? null : codes.firstCode(),
                snapshot,
                ordinal);
    }

    private static FileEntry read(ResultSet row) throws SQLException {
        String kind = row.getString(5);
        FileEntry.Role role = switch (kind) {
            case "aggregate" -> new FileEntry.Summary(row.getString(7), row.getString(8), row.getLong(9));
            case "dictionary" -> new FileEntry.Codes(row.getInt(10), row.getInt(11));
            default ->
                new FileEntry.Rows(Optional.ofNullable(row.getString(6)).map(YearMonth::parse), kind.equals("merged"));
        };
        return new FileEntry(row.getString(1), row.getString(2), row.getInt(3), row.getLong(4), role);
    }
}
