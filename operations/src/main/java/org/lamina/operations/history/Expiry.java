package org.lamina.operations.history;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Words;
import org.lamina.store.Store;
import org.lamina.store.catalog.SnapshotRow;
import org.lamina.store.run.Outcome;
import org.lamina.store.run.RunRow;

/** Lets old snapshots expire, and has the files removed that only they, or killed runs, needed. */
public final class Expiry {
    /** A snapshot expires this long after the next one was committed... */
    private static final Duration KEPT_FOR = Duration.ofDays(7);

    /** ...or once this many later runs have committed, however many windows each had. */
    private static final int KEPT_RUNS = 100;

    private static final int LOGGED_RUNS = 10_000;

    /** A clean-up lists every file, so a busy process spreads its cost over several runs. */
    private static final Duration TIME_BETWEEN_CLEAN_UPS = Duration.ofMinutes(1);

    private final Store store;

    private Instant nextCleanUp = Instant.MIN;

    public Expiry(Store store) {
        this.store = store;
    }

    /** The {@code cleanup} operation. */
    public void cleanUp(Request.CleanUp request, Run run) {
        if (request.keep().orElse(1) < 1) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "At least one snapshot has to be kept.");
        }
        List<SnapshotRow> before = store.snapshots();
        long oldestKept = request.keep().isPresent() && !before.isEmpty()
                ? before.get(Math.max(0, before.size() - request.keep().getAsInt()))
                        .id()
                : oldestKeptByPolicy();
        long expired =
                before.stream().filter(snapshot -> snapshot.id() < oldestKept).count();
        int files = store.cleanUp(oldestKept);
        run.report("Expired " + Words.count(expired, "snapshot") + " and deleted " + Words.count(files, "file") + ".");
        run.conclude(expired + files > 0 ? Outcome.DONE : Outcome.UNCHANGED);
    }

    /** Cleans up after a process's first run, after a run was killed, and otherwise now and then. */
    public void cleanUpIfDue() {
        if (takeTurn(store.runs().settleKilled())) {
            store.cleanUp(oldestKeptByPolicy());
            store.runs().trim(LOGGED_RUNS);
        }
    }

    private synchronized boolean takeTurn(boolean runWasKilled) {
        Instant now = store.clock().instant();
        if (!runWasKilled && now.isBefore(nextCleanUp)) {
            return false;
        }

        nextCleanUp = now.plus(TIME_BETWEEN_CLEAN_UPS);
        return true;
    }

    private long oldestKeptByPolicy() {
        Instant limit = store.clock().instant().minus(KEPT_FOR);
        long byAge = store.snapshots().stream()
                .takeWhile(snapshot -> snapshot.committedAt().isBefore(limit))
                .mapToLong(SnapshotRow::id)
                .max()
                .orElse(0);
        List<RunRow> runs = store.runs().lastToCommit(KEPT_RUNS, Request.MergeDue.OPERATION);
        long byCount = runs.stream()
                .flatMap(run -> run.commits().stream())
                .mapToLong(commits -> commits.first() - 1)
                .min()
                .orElse(0);
        return Math.max(byAge, byCount);
    }
}
