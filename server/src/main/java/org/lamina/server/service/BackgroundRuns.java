package org.lamina.server.service;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.RunStatus;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.Job;
import org.lamina.operations.Operations;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;

/** Carries out runs on threads of their own, so that callers can watch them, leave, and come back. */
final class BackgroundRuns implements AutoCloseable {
    private static final int MAX_RUNNING = 64;
    /** Of older runs, the log tells all but the report. */
    private static final int REMEMBERED = 1000;

    private static final Duration LOG_POLL_INTERVAL = Duration.ofMillis(100);
    private static final Duration STOP_WAIT = Duration.ofSeconds(20);

    private final Operations operations;
    private final NavigableMap<Long, TrackedRun> runs = new TreeMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("lamina-run-%d")
            .build());

    BackgroundRuns(Operations operations) {
        this.operations = operations;
    }

    /** Returns the run's id. The clean-up is called when the run ends, and not if this throws. */
    synchronized long start(Request request, Duration lockWait, Runnable cleanUp) {
        if (threads.isShutdown()) {
            throw new LaminaException(ErrorCode.CANCELLED, "Lamina is stopping.");
        }
        if (running().size() >= MAX_RUNNING) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED, "The server is at its limit of " + MAX_RUNNING + " runs at once.");
        }
        TrackedRun run = new TrackedRun();
        Job job = operations.prepare(request, lockWait, run);
        runs.put(job.id(), run);
        runs.headMap(job.id() - REMEMBERED).values().removeIf(TrackedRun::hasEnded);
        threads.execute(() -> run.follow(job, cleanUp));
        return job.id();
    }

    /** Carries out a run that ends with its caller's wish for it. */
    RunResult run(Request request, Duration lockWait, Cancellation cancellation) {
        long id = start(request, lockWait, () -> {});
        TrackedRun run = requireNonNull(find(id));
        while (true) {
            Optional<RunResult> result = run.result(id, LOG_POLL_INTERVAL);
            if (result.isPresent()) {
                return result.get();
            }
            try {
                cancellation.check();
            } catch (LaminaException cancelled) {
                operations.cancel(id);
            }
        }
    }

    RunStatus await(long id, Duration patience) {
        TrackedRun run = find(id);
        return run == null ? awaitInLog(id, patience) : run.await(id, patience);
    }

    /** Cancels the runs that are still going, and waits for them to end. */
    @Override
    public void close() {
        synchronized (this) {
            threads.shutdown();
            running().forEach(operations::cancel);
        }
        MoreExecutors.shutdownAndAwaitTermination(threads, STOP_WAIT);
    }

    private synchronized @Nullable TrackedRun find(long id) {
        return runs.get(id);
    }

    private List<Long> running() {
        return runs.entrySet().stream()
                .filter(run -> !run.getValue().hasEnded())
                .map(Map.Entry::getKey)
                .toList();
    }

    private RunStatus awaitInLog(long id, Duration patience) {
        long start = System.nanoTime();
        while (true) {
            RunStatus status = TrackedRun.statusOf(operations
                    .find(id)
                    .orElseThrow(
                            () -> new LaminaException(ErrorCode.INVALID_REQUEST, "The log has no run " + id + ".")));
            if (status.hasEnded()
                    || threads.isShutdown()
                    || Duration.ofNanos(System.nanoTime() - start).compareTo(patience) >= 0) {
                return status;
            }
            Uninterruptibles.sleepUninterruptibly(LOG_POLL_INTERVAL);
        }
    }
}
