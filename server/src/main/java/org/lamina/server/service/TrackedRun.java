package org.lamina.server.service;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.lamina.clients.api.Problem;
import org.lamina.clients.api.RunStatus;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.Job;
import org.lamina.operations.request.RunListener;
import org.lamina.operations.request.RunResult;
import org.lamina.store.run.Outcome;
import org.lamina.store.run.RowCounts;
import org.lamina.store.run.RunRow;
import org.lamina.store.run.RunState;

/** What this process has heard of one of its runs. */
final class TrackedRun implements RunListener {
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final CompletableFuture<RunResult> result = new CompletableFuture<>();
    private volatile RunStatus.Progress progress = new RunStatus.Progress(RunState.STARTED.stage(), 0, 0);

    @Override
    public void progress(String stage, long rows, double share) {
        progress = new RunStatus.Progress(stage, rows, share);
    }

    @Override
    public void notice(String message) {
        notices.add(message);
    }

    /** Carries the job out. The clean-up is done before anybody hears of the end. */
    void follow(Job job, Runnable cleanUp) {
        try {
            RunResult ended;
            try {
                ended = job.run();
            } finally {
                cleanUp.run();
            }
            result.complete(ended);
        } catch (RuntimeException | Error e) {
            result.completeExceptionally(e);
        }
    }

    /** Empty if the patience runs out first. */
    Optional<RunResult> result(long id, Duration patience) {
        try {
            return Optional.of(result.get(patience.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException e) {
            throw new IllegalStateException("Run " + id + " has no result", e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LaminaException(ErrorCode.CANCELLED, "The wait for run " + id + " was interrupted.", e);
        } catch (TimeoutException stillRunning) {
            return Optional.empty();
        }
    }

    boolean hasEnded() {
        return result.isDone();
    }

    RunStatus await(long id, Duration patience) {
        return result(id, patience)
                .map(ended -> statusOf(ended, notices))
                .orElseGet(() ->
                        new RunStatus(id, RunStatus.RUNNING, progress, notices, List.of(), null, null, null, null));
    }

    /** The status of a run that only the log knows, which keeps no report and no kind of failure. */
    static RunStatus statusOf(RunRow row) {
        RunState state = row.state();
        if (state.outcome() == Outcome.RUNNING) {
            return new RunStatus(
                    row.id(),
                    RunStatus.RUNNING,
                    new RunStatus.Progress(state.stage(), 0, 0),
                    List.of(),
                    List.of(),
                    null,
                    null,
                    null,
                    null);
        }
        Optional<String> error = state.outcome() == Outcome.KILLED
                ? Optional.of("The process of run " + row.id() + " was killed.")
                : state.error();
        return new RunStatus(
                row.id(),
                state.outcome().toString(),
                null,
                List.of(),
                List.of(),
                counts(state.rows()),
                row.commits().map(RunRow.Commits::last).orElse(null),
                error.map(message -> new Problem(state.outcome().name(), message))
                        .orElse(null),
                null);
    }

    private static RunStatus statusOf(RunResult result, List<String> notices) {
        return new RunStatus(
                result.runId(),
                result.outcome().toString(),
                null,
                notices,
                result.report(),
                counts(result.rows()),
                result.snapshot().isPresent() ? result.snapshot().getAsLong() : null,
                result.error().map(Problems::of).orElse(null),
                result.exitStatus());
    }

    private static RunStatus.Counts counts(RowCounts rows) {
        return new RunStatus.Counts(rows.read(), rows.written(), rows.removed(), rows.rejected());
    }
}
