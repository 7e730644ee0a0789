package org.lamina.store.snapshot;

import java.util.concurrent.atomic.AtomicBoolean;

/** A snapshot whose files no clean-up, in any process, removes until this is closed. */
public final class SnapshotLease implements AutoCloseable {
    private final Snapshot snapshot;
    private final Runnable release;
    private final AtomicBoolean open = new AtomicBoolean(true);

    public SnapshotLease(Snapshot snapshot, Runnable release) {
        this.snapshot = snapshot;
        this.release = release;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    @Override
    public void close() {
        if (open.getAndSet(false)) {
            release.run();
        }
    }
}
