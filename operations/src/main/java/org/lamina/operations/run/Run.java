package org.lamina.operations.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunListener;
import org.lamina.operations.request.RunResult;
import org.lamina.store.Transaction;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.run.Outcome;
import org.lamina.store.run.RowCounts;
import org.lamina.store.run.RunLog;
import org.lamina.store.run.RunRow;
import org.lamina.store.run.RunState;

/** One run in progress. Operations take their locks and make their commits through it, which keeps the log true. */
public final class Run {
    /** How often a change is staged afresh because another run got in first. */
    private static final int ATTEMPTS = 4;

    /** How long a wait for a lock goes without noticing a cancellation. */
    private static final Duration WAIT_STEP = Duration.ofMillis(100);

    record Window(String first, String last) {
        @Override
        public String toString() {
            return first + " to " + last;
        }
    }

    private final long id;
    private final Request request;
    private final Services services;
    private final Duration lockWait;
    private final RunListener listener;
    private final Cancellation cancellation = new Cancellation();
    private final List<Runnable> cancelHooks = new CopyOnWriteArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private Account account = Account.EMPTY;
    private OptionalLong lastSnapshot = OptionalLong.empty();
    private Optional<Outcome> verdict = Optional.empty();
    private volatile String stage = RunState.STARTED.stage();
    private volatile String loggedStage = stage;
    private volatile String part = "";

    /** Enters the run in the log. */
    public Run(Request request, Services services, Duration lockWait, RunListener listener) {
        this.id = services.store().runs().start(request.operation(), request.subject());
        this.request = request;
        this.services = services;
        this.lockWait = lockWait;
        this.listener = listener;
    }

    public long id() {
        return id;
    }

    public Services services() {
        return services;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /** Registers what interrupts a call that cannot check for cancellation itself. */
    public void onCancel(Runnable hook) {
        cancelHooks.add(hook);
    }

    /** How long the caller is willing to wait for a lock. */
    public Duration lockWait() {
        return lockWait;
    }

    public void progress(String newStage, long rows, double share) {
        stage = newStage + part;
        listener.progress(stage, rows, share);
    }

    /** Says which window, counted from 0, the stages that follow belong to. */
    public void setWindow(int index, int count) {
        part = count == 1 ? "" : " (window " + (index + 1) + " of " + count + ")";
    }

    public void notice(String message) {
        listener.notice(message);
    }

    /** Reports something that holds whether or not anything commits. */
    public void report(String line) {
        lines.add(line);
    }

    /** Sets the outcome of a run that does not fail, where its commits do not tell. */
    public void conclude(Outcome outcome) {
        verdict = Optional.of(outcome);
    }

    /** Takes all the locks or none, waiting as long as the caller allowed. */
    public HeldLocks lock(Collection<LockName> names) {
        return patiently(() -> lockAtOnce(names));
    }

    /** Takes one more lock, waiting as long as the caller allowed. */
    public HeldLocks lockToo(HeldLocks held, LockName name) {
        return patiently(() -> {
            held.add(List.of(name), Duration.ZERO);
            return held;
        });
    }

    public HeldLocks lockAtOnce(Collection<LockName> names) {
        return request instanceof Request.UnderLock under
                ? under.locks().lend()
                : services.store().locks().acquire(names, this.toString(), Duration.ZERO);
    }

    /** Repeats a step for as long as it finds a lock taken and the caller allowed. */
    public <T> T patiently(Supplier<T> step) {
        long start = System.nanoTime();
        for (boolean first = true; ; first = false) {
            try {
                return step.get();
            } catch (LaminaException e) {
                if (e.code() != ErrorCode.LOCKED
                        || Duration.ofNanos(System.nanoTime() - start).compareTo(lockWait) >= 0) {
                    throw e;
                }
                if (first) {
                    progress("wait for a lock", 0, 0);
                    notice(e.getMessage() + " Waiting.");
                }
                pause(WAIT_STEP);
            }
        }
    }

    /** Sleeps, unless the run is cancelled. */
    public void pause(Duration duration) {
        try {
            for (long left = duration.toMillis(); left > 0; left -= WAIT_STEP.toMillis()) {
                Thread.sleep(Math.min(left, WAIT_STEP.toMillis()));
                cancellation.check();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LaminaException(ErrorCode.CANCELLED, RunLog.cancelledMessage(id), e);
        }
    }

    /**
     * Stages a change and commits it with its aggregates and the log row, unless it is empty. The staging is repeated if
     * another run has replaced what it relied on, so it must have no effect but on the change.
     */
    public <T> T commit(HeldLocks locks, Function<Change, T> staging) {
        for (int attempt = 1; ; attempt++) {
            try (Transaction transaction = services.store().begin(locks)) {
                Change change = new Change(this, transaction);
                T result = staging.apply(change);
                publish(change);
                return result;
            } catch (LaminaException e) {
                if (e.code() != ErrorCode.CONFLICT || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Takes the locks, and makes the run's one commit. */
    public void commitOnce(Collection<LockName> names, Consumer<Change> staging) {
        try (HeldLocks locks = lock(names)) {
            commit(locks, change -> {
                staging.accept(change);
                change.endRun();
                return change;
            });
        }
    }

    /** Stages a change to look at it, and drops it. */
    public <T> T rehearse(HeldLocks locks, Function<Change, T> staging) {
        try (Transaction transaction = services.store().begin(locks)) {
            return staging.apply(new Change(this, transaction));
        }
    }

    /** Called from another thread now and then: hears a request to cancel, and logs the stage. */
    public void exchangeWithLog() {
        RunLog log = services.store().runs();
        if (log.isCancelRequested(id)) {
            cancellation.cancel(RunLog.cancelledMessage(id));
            cancelHooks.forEach(Runnable::run);
        }
        String now = stage;
        if (!now.equals(loggedStage)) {
            log.setStage(id, now);
            loggedStage = now;
        }
    }

    /** Logs the end of the run. */
    public RunResult end(Optional<LaminaException> error) {
        Outcome outcome = error.map(Run::outcomeOf)
                .or(() -> verdict)
                .orElse(lastSnapshot.isPresent() ? Outcome.DONE : Outcome.UNCHANGED);
        // One row that does not fit fails a load, and nothing after it is read.
        boolean rejected = error.filter(e -> e.code() == ErrorCode.BAD_INPUT).isPresent();
        RowCounts rows = account.rows().plus(new RowCounts(0, 0, 0, rejected ? 1 : 0));
        try {
            services.store()
                    .runs()
                    .end(
                            id,
                            new RunState(
                                    outcome,
                                    stage,
                                    account.windowText(),
                                    rows,
                                    error.map(LaminaException::getMessage)));
        } catch (LaminaException e) {
            notice("The end of run " + id + " could not be logged. " + e.getMessage());
        }
        List<String> report = new ArrayList<>(account.lines());
        report.addAll(lines);
        if (outcome == Outcome.UNCHANGED && report.isEmpty()) {
            report.add("Nothing to do.");
        }
        return new RunResult(id, outcome, report, warnings, rows, lastSnapshot, error);
    }

    /** Names the run to whoever finds its locks taken, and in the snapshots that it commits. */
    @Override
    public String toString() {
        return ("run " + id + ": " + request.operation() + " " + request.subject()).strip();
    }

    private void publish(Change change) {
        change.refreshAggregates();
        cancellation.check();
        Account after = account.plus(change);
        if (!change.transaction().isEmpty()) {
            progress("commit", 0, 0);
            RunState state = new RunState(change.outcome(), stage, after.windowText(), after.rows(), Optional.empty());
            lastSnapshot = OptionalLong.of(commitOrFindOut(change.transaction(), state));
        }
        account = after;
        lines.addAll(change.lines());
        warnings.addAll(change.warnings());
    }

    /** A commit can fail after it has taken effect. The log row, which is part of it, tells. */
    private long commitOrFindOut(Transaction transaction, RunState state) {
        RunLog log = services.store().runs();
        try {
            return transaction.commit(toString(), log.withCommit(id, state));
        } catch (LaminaException e) {
            return log.find(id)
                    .flatMap(RunRow::commits)
                    .map(RunRow.Commits::last)
                    .filter(snapshot -> snapshot > lastSnapshot.orElse(0))
                    .orElseThrow(() -> e);
        }
    }

    private static Outcome outcomeOf(LaminaException error) {
        return switch (error.code()) {
            case LOCKED -> Outcome.LOCKED;
            case CANCELLED -> Outcome.CANCELLED;
            default -> Outcome.FAILED;
        };
    }
}
