package org.lamina.server.jdbc;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** The results that drivers have yet to read to the end. One that nobody reads expires, and frees its snapshot. */
final class OpenCursors implements AutoCloseable {
    static final int MOST = 256;

    private static final int SWEEPS_PER_LIFE = 4;

    private final Map<String, OpenCursor> cursors = new ConcurrentHashMap<>();
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("lamina-jdbc-cursors")
                    .build());

    @SuppressWarnings("FutureReturnValueIgnored") // it runs until the sweeper is shut down
    OpenCursors(Duration idleLimit) {
        long period = idleLimit.toNanos() / SWEEPS_PER_LIFE;
        sweeper.scheduleWithFixedDelay(
                () -> cursors.values().removeIf(cursor -> cursor.closeIfIdleFor(idleLimit)),
                period,
                period,
                TimeUnit.NANOSECONDS);
    }

    static LaminaException gone() {
        return new LaminaException(
                ErrorCode.INVALID_REQUEST,
                "The rest of this result is gone: it was left unread too long, failed, or lost its connection. Run the statement again.");
    }

    /** Returns its id, which nobody can guess. Closes it if there is no room. */
    String add(OpenCursor cursor) {
        if (cursors.size() >= MOST) {
            cursor.close();
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    MOST + " results are open and partly read. Close some, or read them to the end.");
        }
        String id = UUID.randomUUID().toString();
        cursors.put(id, cursor);
        return id;
    }

    OpenCursor get(String id) {
        OpenCursor cursor = cursors.get(id);
        if (cursor == null) {
            throw gone();
        }
        return cursor;
    }

    void close(String id) {
        OpenCursor cursor = cursors.remove(id);
        if (cursor != null) {
            cursor.close();
        }
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
        cursors.keySet().forEach(this::close);
    }
}
