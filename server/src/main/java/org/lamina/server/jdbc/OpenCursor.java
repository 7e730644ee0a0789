package org.lamina.server.jdbc;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.Cancellation;
import org.lamina.sql.SqlResult;
import org.lamina.store.snapshot.SnapshotLease;

/** A result that is being read, with the snapshot that it keeps pinned. */
final class OpenCursor {
    private static final int DEFAULT_ROWS = 10_000;
    private static final long BYTES_PER_REPLY = 4L << 20;
    private static final int BYTES_PER_VALUE = 24;

    private final SqlResult result;
    private final SnapshotLease lease;
    private final Cancellation cancellation;
    private final long maxRows;
    private final Lock reading = new ReentrantLock();
    private long position;
    private boolean closed;
    private volatile long lastUse = System.nanoTime();

    /** Takes the result and the lease over. A limit of 0 is none. */
    OpenCursor(SqlResult result, SnapshotLease lease, Cancellation cancellation, long maxRows) {
        this.result = result;
        this.lease = lease;
        this.cancellation = cancellation;
        this.maxRows = maxRows > 0 ? maxRows : Long.MAX_VALUE;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    /** Adds the rows after the given number to the list, and returns whether more may follow. Closes itself if not. */
    boolean read(long from, int fetchSize, List<List<@Nullable Object>> rows) {
        reading.lock();
        boolean more = false;
        try {
            if (closed || from != position) {
                throw OpenCursors.gone();
            }
            more = fill(fetchSize > 0 ? fetchSize : DEFAULT_ROWS, rows);
            return more;
        } finally {
            lastUse = System.nanoTime();
            if (!more) {
                release();
            }
            reading.unlock();
        }
    }

    /** Stops a read that is under way, and waits for it: its files must stay until it has ended. */
    void close() {
        cancellation.cancel("The statement was cancelled.");
        reading.lock();
        try {
            release();
        } finally {
            reading.unlock();
        }
    }

    /** Returns whether it is closed. */
    boolean closeIfIdleFor(Duration limit) {
        if (!reading.tryLock()) {
            return false;
        }
        try {
            if (System.nanoTime() - lastUse >= limit.toNanos()) {
                release();
            }
            return closed;
        } finally {
            reading.unlock();
        }
    }

    private boolean fill(int wanted, List<List<@Nullable Object>> rows) {
        for (long bytes = 0; position < maxRows; position++) {
            if (rows.size() == wanted || bytes > BYTES_PER_REPLY) {
                return true;
            }
            List<@Nullable Object> row = result.next();
            if (row == null) {
                return false;
            }
            rows.add(row);
            for (Object value : row) {
                bytes += BYTES_PER_VALUE + (value instanceof String text ? text.length() : 0);
            }
        }
        return false;
    }

    private void release() {
        closed = true;
        result.close();
        lease.close();
    }
}
