package org.lamina.server.service;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.lamina.engine.query.Cancellation;

/** Cancels queries that pass their time limit. */
public final class Deadlines implements AutoCloseable {
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1,
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("lamina-deadlines")
                    .build());

    /** Closing it lifts the limit. */
    public interface Deadline extends AutoCloseable {
        @Override
        void close();
    }

    Deadlines() {
        timer.setRemoveOnCancelPolicy(true);
    }

    public Deadline set(Optional<Duration> limit, Cancellation cancellation) {
        if (limit.isEmpty()) {
            return () -> {};
        }
        long millis = limit.get().toMillis();
        String why = "The query passed its timeout of "
                + BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s.";
        Future<?> alarm = timer.schedule(() -> cancellation.cancel(why), millis, TimeUnit.MILLISECONDS);
        return () -> alarm.cancel(false);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
