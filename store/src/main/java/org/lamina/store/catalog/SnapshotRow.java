package org.lamina.store.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One commit. Its model's id is that of the snapshot that deployed it. */
public record SnapshotRow(long id, long modelId, Instant committedAt, String description) {
    private static final String SELECT = "SELECT id, model_id, committed_at, description FROM snapshot";

    public static Optional<SnapshotRow> latest(Sql sql) throws SQLException {
        return sql.list(SELECT + " ORDER BY id DESC LIMIT 1", SnapshotRow::read).stream()
                .findFirst();
    }

    /** The snapshots that have not expired, oldest first. */
    public static List<SnapshotRow> all(Sql sql) throws SQLException {
        return sql.list(SELECT + " ORDER BY id", SnapshotRow::read);
    }

    public void insert(Sql sql) throws SQLException {
        sql.update("INSERT INTO snapshot VALUES (?, ?, ?, ?)", id, modelId, committedAt.toEpochMilli(), description);
    }

    private static SnapshotRow read(ResultSet row) throws SQLException {
        return new SnapshotRow(row.getLong(1), row.getLong(2), Instant.ofEpochMilli(row.getLong(3)), row.getString(4));
    }
}
