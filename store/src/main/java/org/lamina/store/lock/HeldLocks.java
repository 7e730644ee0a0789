package org.lamina.store.lock;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.catalog.Sql;

/** The processing locks of one run, which may commit any number of transactions under them. */
public final class HeldLocks implements AutoCloseable {
    private final ProcessingLocks locks;
    private final String token;
    private final String holder;
    private final Set<LockName> names = new HashSet<>();
    private boolean lent;

    HeldLocks(ProcessingLocks locks, String token, String holder) {
        this.locks = locks;
        this.token = token;
        this.holder = holder;
    }

    /** Takes further locks, all or none. What they cover may have changed since an open transaction began. */
    public synchronized void add(Collection<LockName> more, Duration wait) {
        List<LockName> missing =
                more.stream().distinct().filter(name -> !covers(name)).toList();
        if (!missing.isEmpty()) {
            locks.take(missing, token, holder, wait);
            names.addAll(missing);
        }
    }

    public synchronized boolean covers(LockName name) {
        return names.contains(name) || names.contains(LockName.STORE);
    }

    /** Fences a commit: fails it if the locks were taken away. */
    public synchronized void checkStillHeld(Sql sql) throws SQLException {
        if (sql.number("SELECT count(*) FROM processing_lock WHERE token = ?", token) != names.size()) {
            throw new LaminaException(ErrorCode.CONFLICT, "The run has lost its locks, so it committed nothing more.");
        }
    }

    /** The same locks, for a run that must not release them. They have to cover the whole store. */
    public synchronized HeldLocks lend() {
        if (!covers(LockName.STORE)) {
            throw new IllegalStateException("Only the lock on the whole store can be lent");
        }
        HeldLocks loan = new HeldLocks(locks, token, holder);
        loan.names.addAll(names);
        loan.lent = true;
        return loan;
    }

    @Override
    public void close() {
        if (!lent) {
            locks.release(token);
        }
    }
}
