package org.lamina.operations.history;

import java.util.List;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.store.Store;
import org.lamina.store.catalog.SnapshotRow;
import org.lamina.store.lock.LockName;

/** The {@code rollback} operation. It commits a new snapshot, so it can be undone in its turn. */
public final class Rollbacks {
    private Rollbacks() {}

    public static void rollBack(Request.Rollback request, Run run) {
        Store store = run.services().store();
        run.commitOnce(List.of(LockName.STORE), change -> {
            long latest = change.transaction().snapshot().id();
            long target = request.snapshot().orElseGet(() -> beforeLastRun(store));
            List<SnapshotRow> kept = store.snapshots();
            if (kept.stream().noneMatch(snapshot -> snapshot.id() == target)) {
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        "Snapshot " + target + (target >= 1 && target < latest ? " has expired" : " does not exist")
                                + ". The store has snapshots " + kept.get(0).id() + " to " + latest + ".");
            }
            if (target < latest) {
                change.transaction().rollBackTo(target);
                change.report("Returned to snapshot " + target + ".");
                kept.stream()
                        .filter(snapshot -> snapshot.id() > target)
                        .map(SnapshotRow::description)
                        .distinct()
                        .forEach(undone -> change.report("Undid " + undone + "."));
            }
        });
    }

    /** Merges that nobody asked for are passed over: they change no answer. */
    private static long beforeLastRun(Store store) {
        return store.runs().lastToCommit(1, Request.MergeDue.OPERATION).stream()
                .flatMap(last -> last.commits().stream())
                .map(commits -> commits.first() - 1)
                .filter(before -> before >= 1)
                .findFirst()
                .orElseThrow(() ->
                        new LaminaException(ErrorCode.INVALID_REQUEST, "There is no earlier snapshot to return to."));
    }
}
