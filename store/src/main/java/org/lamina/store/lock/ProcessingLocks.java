package org.lamina.store.lock;

import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.catalog.Database;
import org.lamina.store.catalog.Sql;

/** The exclusive locks that keep writers apart, across threads and processes. Readers take none. */
public final class ProcessingLocks {
    private static final Duration POLL = Duration.ofMillis(25);

    /** The owner of locks that outlive the process that took them. */
    private static final String MAINTENANCE = "maintenance";

    /** A lock that is held, and by whom. */
    public record Holding(LockName name, String holder, Instant since) {}

    private record Row(Holding holding, String owner, String token) {
        boolean blocks(Collection<LockName> names, boolean forMaintenance) {
            LockName held = holding.name();
            // Maintenance of a table keeps its merges out too, which a load does not.
            return names.stream()
                    .anyMatch(name -> name.conflictsWith(held)
                            || (owner.equals(MAINTENANCE) && name.isMonthOf(held))
                            || (forMaintenance && held.isMonthOf(name)));
        }
    }

    private final Database database;
    private final Owner owner;
    private final Clock clock;
    private final AtomicLong tokens = new AtomicLong();
    /** The tokens of ended runs whose rows could not be deleted yet, as on a full disk. */
    private final Set<String> unreleased = ConcurrentHashMap.newKeySet();

    public ProcessingLocks(Database database, Owner owner, Clock clock) {
        this.database = database;
        this.owner = owner;
        this.clock = clock;
    }

    /**
     * Takes all the locks or none.
     *
     * @param holder describes the run to whoever finds a lock taken
     * @throws LaminaException LOCKED, naming the holder, if one is still taken after the wait
     */
    public HeldLocks acquire(Collection<LockName> names, String holder, Duration wait) {
        String process = " (process " + ProcessHandle.current().pid() + ")";
        HeldLocks held = new HeldLocks(this, newToken(), holder + process);
        held.add(names, wait);
        return held;
    }

    /** Takes a lock that stays until {@link #endMaintenance}, whatever becomes of this process. */
    public void beginMaintenance(LockName name, String holder) {
        database.write(sql -> tryTake(sql, List.of(name), MAINTENANCE, newToken(), holder))
                .ifPresent(blocker -> {
                    throw locked(blocker);
                });
    }

    /** Returns whether the lock was held for maintenance. */
    public boolean endMaintenance(LockName name) {
        return database.write(sql -> sql.update(
                        "DELETE FROM processing_lock WHERE name = ? AND owner = ?", name.text(), MAINTENANCE))
                > 0;
    }

    public List<Holding> list() {
        releaseEnded();
        return database.read(ProcessingLocks::rows).stream()
                .filter(this::isHeld)
                .map(Row::holding)
                .toList();
    }

    void take(Collection<LockName> names, String token, String holder, Duration wait) {
        releaseEnded();
        long start = System.nanoTime();
        while (true) {
            Optional<Holding> blocker = database.writeUnsynced(sql -> tryTake(sql, names, owner.name(), token, holder));
            if (blocker.isEmpty()) {
                return;
            }
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(wait) >= 0) {
                throw locked(blocker.get());
            }
            try {
                Thread.sleep(POLL.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new LaminaException(ErrorCode.CANCELLED, "Cancelled while waiting for a lock.", e);
            }
        }
    }

    void release(String token) {
        unreleased.add(token);
        releaseEnded();
    }

    private void releaseEnded() {
        try {
            for (String token : List.copyOf(unreleased)) {
                database.writeUnsynced(sql -> sql.update("DELETE FROM processing_lock WHERE token = ?", token));
                unreleased.remove(token);
            }
        } catch (LaminaException cannotWrite) {
            // What the run committed stands. The next use of the locks tries again.
        }
    }

    private String newToken() {
        return owner.name() + "-" + tokens.incrementAndGet();
    }

    private boolean isHeld(Row row) {
        return row.owner().equals(MAINTENANCE) || owner.isAlive(row.owner());
    }

    private static LaminaException locked(Holding other) {
        return new LaminaException(
                ErrorCode.LOCKED,
                "The lock on " + other.name() + " is held by " + other.holder() + " since "
                        + other.since().truncatedTo(ChronoUnit.SECONDS) + ".");
    }

    private Optional<Holding> tryTake(Sql sql, Collection<LockName> names, String taker, String token, String holder)
            throws SQLException {
        for (Row row : rows(sql)) {
            if (!row.token().equals(token) && row.blocks(names, taker.equals(MAINTENANCE))) {
                if (isHeld(row)) {
                    return Optional.of(row.holding());
                }
                sql.update("DELETE FROM processing_lock WHERE owner = ?", row.owner());
            }
        }
        for (LockName name : names) {
            sql.update(
                    "INSERT INTO processing_lock VALUES (?, ?, ?, ?, ?)",
                    name.text(),
                    taker,
                    token,
                    holder,
                    clock.millis());
        }
        return Optional.empty();
    }

    private static List<Row> rows(Sql sql) throws SQLException {
        return sql.list(
                "SELECT name, holder, since_millis, owner, token FROM processing_lock ORDER BY name",
                row -> new Row(
                        new Holding(
                                new LockName(row.getString(1)), row.getString(2), Instant.ofEpochMilli(row.getLong(3))),
                        row.getString(4),
                        row.getString(5)));
    }
}
