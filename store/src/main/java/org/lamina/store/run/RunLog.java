package org.lamina.store.run;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.Database;
import org.lamina.store.catalog.Sql;
import org.lamina.store.lock.Owner;

/** Records runs, and carries requests to cancel them from one process to another. */
public final class RunLog {
    private static final String SELECT = """
            SELECT id, operation, subject, started_at, ended_at, outcome, stage, window_text, rows_read, rows_written,
                   rows_removed, rows_rejected, error, first_snapshot, last_snapshot
            FROM run""";

    private final Database database;
    private final Owner owner;
    private final Clock clock;
    /** The ends of runs that could not be written yet, as on a full disk. */
    private final Map<Long, RunState> unlogged = new ConcurrentHashMap<>();

    public RunLog(Database database, Owner owner, Clock clock) {
        this.database = database;
        this.owner = owner;
        this.clock = clock;
    }

    /** Enters a run, and returns its id. */
    public long start(String operation, String subject) {
        return database.writeUnsynced(sql -> {
            long id = sql.number("SELECT max(id) FROM run") + 1;
            sql.update(
                    "INSERT INTO run (id, owner, operation, subject, started_at, outcome) VALUES (?, ?, ?, ?, ?, 'running')",
                    id,
                    owner.name(),
                    operation,
                    subject,
                    clock.millis());
            write(sql, id, RunState.STARTED);
            return id;
        });
    }

    public void setStage(long id, String stage) {
        database.writeUnsynced(
                sql -> sql.update("UPDATE run SET stage = ? WHERE id = ? AND outcome = 'running'", stage, id));
    }

    /** Records the end of a run, unless its last commit has. */
    public void end(long id, RunState state) {
        unlogged.put(id, state);
        logEnded();
    }

    /** The work that puts a run's state into one of its commits, and fails the commit if the run has been cancelled. */
    public Transaction.Companion withCommit(long id, RunState state) {
        return (sql, snapshot) -> {
            if (isCancelRequested(sql, id)) {
                throw new LaminaException(ErrorCode.CANCELLED, cancelledMessage(id));
            }
            write(sql, id, state);
            sql.update(
                    "UPDATE run SET first_snapshot = coalesce(first_snapshot, ?), last_snapshot = ? WHERE id = ?",
                    snapshot,
                    snapshot,
                    id);
        };
    }

    /** Returns whether the run was still running. If so, it commits nothing more. */
    public boolean requestCancel(long id) {
        return !killed().contains(id)
                && database.writeUnsynced(sql -> sql.update(
                                "UPDATE run SET cancel_requested = 1 WHERE id = ? AND outcome = 'running'", id))
                        > 0;
    }

    public boolean isCancelRequested(long id) {
        return database.read(sql -> isCancelRequested(sql, id));
    }

    public static String cancelledMessage(long id) {
        return "Run " + id + " was cancelled.";
    }

    public Optional<RunRow> find(long id) {
        return select(" WHERE id = ?", id).stream().findFirst();
    }

    /** Oldest first. */
    public List<RunRow> all() {
        return select(" ORDER BY id");
    }

    /** The runs that committed last, the latest first, leaving out those of one operation. */
    public List<RunRow> lastToCommit(int count, String exceptOperation) {
        return select(
                " WHERE last_snapshot IS NOT NULL AND operation <> ? ORDER BY last_snapshot DESC LIMIT ?",
                exceptOperation,
                count);
    }

    /** Marks the runs whose processes have died, and returns whether there were any. */
    public boolean settleKilled() {
        logEnded();
        Set<Long> killed = killed();
        for (long id : killed) {
            database.writeUnsynced(
                    sql -> sql.update("UPDATE run SET outcome = 'killed' WHERE id = ? AND outcome = 'running'", id));
        }
        return !killed.isEmpty();
    }

    /** Forgets all but so many runs, except those that are running or whose snapshots have not expired. */
    public void trim(int kept) {
        database.writeUnsynced(sql -> sql.update("""
                DELETE FROM run WHERE id <= (SELECT max(id) FROM run) - ? AND outcome <> 'running'
                  AND coalesce(last_snapshot, 0) < (SELECT min(id) FROM snapshot)""", kept));
    }

    private void logEnded() {
        unlogged.forEach((id, state) -> {
            database.writeUnsynced(sql -> write(sql, id, state));
            unlogged.remove(id);
        });
    }

    private List<RunRow> select(String clause, Object... values) {
        // Owners first: a run that is read as running after its owner was seen dead cannot have ended in between.
        Set<Long> killed = killed();
        return database.read(sql -> sql.list(SELECT + clause, row -> read(row, killed), values));
    }

    private Set<Long> killed() {
        return database
                .read(sql -> sql.list(
                        "SELECT id, owner FROM run WHERE outcome = 'running'",
                        row -> Map.entry(row.getLong(1), row.getString(2))))
                .stream()
                .filter(run -> !owner.isAlive(run.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private static boolean isCancelRequested(Sql sql, long id) throws SQLException {
        return sql.number("SELECT max(cancel_requested) FROM run WHERE id = ?", id) > 0;
    }

    private int write(Sql sql, long id, RunState state) throws SQLException {
        return sql.update(
                """
                UPDATE run SET ended_at = ?, outcome = ?, stage = ?, window_text = ?, rows_read = ?, rows_written = ?,
                               rows_removed = ?, rows_rejected = ?, error = ?
                WHERE id = ? AND outcome = 'running'""",
                state.outcome() == Outcome.RUNNING ? null : clock.millis(),
                state.outcome().toString(),
                state.stage(),
                state.window(),
                state.rows().read(),
                state.rows().written(),
                state.rows().removed(),
                state.rows().rejected(),
                state.error().orElse(null),
                id);
    }

    private static RunRow read(ResultSet row, Set<Long> killed) throws SQLException {
        long id = row.getLong(1);
        Outcome outcome = Outcome.parse(row.getString(6));
        RunState state = new RunState(
                outcome == Outcome.RUNNING && killed.contains(id) ? Outcome.KILLED : outcome,
                row.getString(7),
                row.getString(8),
                new RowCounts(row.getLong(9), row.getLong(10), row.getLong(11), row.getLong(12)),
                Optional.ofNullable(row.getString(13)));
        return new RunRow(
                id,
                row.getString(2),
                row.getString(3),
                Instant.ofEpochMilli(row.getLong(4)),
                row.getObject(5) == null ? Optional.empty() : Optional.of(Instant.ofEpochMilli(row.getLong(5))),
                state,
                row.getObject(14) == null
                        ? Optional.empty()
                        : Optional.of(new RunRow.Commits(row.getLong(14), row.getLong(15))));
    }
}
