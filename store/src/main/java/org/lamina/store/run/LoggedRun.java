package org.lamina.store.run;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lamina.store.catalog.Sql;

/** A run that has ended, as a backup spells it. Its snapshots are left out: they mean nothing after a restore. */
public record LoggedRun(
        long id,
        String owner,
        String operation,
        String subject,
        long startedMillis,
        @Nullable Long endedMillis,
        String outcome,
        String stage,
        String window,
        RowCounts rows,
        @Nullable String error) {
    /** The runs that have ended, and committed nothing after the snapshot. */
    public static List<LoggedRun> upTo(Sql sql, long snapshot) throws SQLException {
        return sql.list("""
                SELECT id, owner, operation, subject, started_at, ended_at, outcome, stage, window_text, rows_read,
                       rows_written, rows_removed, rows_rejected, error
                FROM run WHERE outcome <> 'running' AND coalesce(last_snapshot, 0) <= ? ORDER BY id""", LoggedRun::read, snapshot);
    }

    /** Adds the runs that the log lacks. Each keeps its number unless another run has it. */
    public static void addAll(Sql sql, List<LoggedRun> runs) throws SQLException {
        Set<List<Object>> known = new HashSet<>(sql.list(
                "SELECT owner, operation, subject, started_at FROM run",
                row -> List.<Object>of(row.getString(1), row.getString(2), row.getString(3), row.getLong(4))));
        List<LoggedRun> displaced = new ArrayList<>();
        for (LoggedRun run : runs) {
            if (known.contains(List.<Object>of(run.owner, run.operation, run.subject, run.startedMillis))) {
                continue;
            }
            if (sql.number("SELECT count(*) FROM run WHERE id = ?", run.id) == 0) {
                run.insert(sql, run.id);
            } else {
                displaced.add(run);
            }
        }
        for (LoggedRun run : displaced) {
            run.insert(sql, sql.number("SELECT max(id) FROM run") + 1);
        }
    }

    private void insert(Sql sql, long number) throws SQLException {
        sql.update(
                "INSERT INTO run VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)",
                number,
                owner,
                operation,
                subject,
                startedMillis,
                endedMillis,
                outcome,
                stage,
                window,
                rows.read(),
                rows.written(),
                rows.removed(),
                rows.rejected(),
                error);
    }

    private static LoggedRun read(ResultSet row) throws SQLException {
        return new LoggedRun(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                row.getString(4),
                row.getLong(5),
                row.getObject(6) == null ? null : row.getLong(6),
                row.getString(7),
                row.getString(8),
                row.getString(9),
                new RowCounts(row.getLong(10), row.getLong(11), row.getLong(12), row.getLong(13)),
                row.getString(14));
    }
}
