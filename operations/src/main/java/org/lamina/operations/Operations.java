package org.lamina.operations;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.Engine;
import org.lamina.loader.Loader;
import org.lamina.loader.jdbc.SourcePools;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.archive.Archiving;
import org.lamina.operations.archive.Retaining;
import org.lamina.operations.archive.Unarchiving;
import org.lamina.operations.backup.Backup;
import org.lamina.operations.backup.BackupCheck;
import org.lamina.operations.backup.BackupList;
import org.lamina.operations.backup.FolderLocks;
import org.lamina.operations.backup.Pruning;
import org.lamina.operations.backup.Restore;
import org.lamina.operations.deploy.Deployment;
import org.lamina.operations.export.Exporting;
import org.lamina.operations.history.Expiry;
import org.lamina.operations.history.Rollbacks;
import org.lamina.operations.load.Loads;
import org.lamina.operations.maintenance.Maintenance;
import org.lamina.operations.merge.Merges;
import org.lamina.operations.process.Batches;
import org.lamina.operations.process.Processing;
import org.lamina.operations.process.Reprocessing;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunListener;
import org.lamina.operations.request.RunResult;
import org.lamina.operations.request.Settings;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.state.StateTables;
import org.lamina.operations.verify.Verification;
import org.lamina.sql.catalog.SystemTable;
import org.lamina.store.Store;
import org.lamina.store.run.RunRow;
import org.slf4j.LoggerFactory;

/**
 * Everything that changes or checks a store, for the command line and the HTTP API alike. Any number of runs may go on
 * at once, in this process and in others. Closing it leaves the store and the engine open.
 */
public final class Operations implements AutoCloseable {
    /** How soon a run hears that it has been cancelled. */
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);

    private final Services services;
    private final Expiry expiry;
    private final FolderLocks backupLocks = new FolderLocks();
    private final ScheduledThreadPoolExecutor watcher = new ScheduledThreadPoolExecutor(
            1,
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("lamina-run-watcher")
                    .build());

    public Operations(Store store, Engine engine, Settings settings) {
        this.services = new Services(store, engine, new Loader(store, engine), new SourcePools(), settings);
        this.expiry = new Expiry(store);
    }

    /** Carries out a request without waiting for locks. A failure is part of the result. */
    public RunResult run(Request request) {
        return prepare(request, Duration.ZERO, RunListener.NONE).run();
    }

    /** Enters a run in the log, where it shows as running until the job has been run. */
    public Job prepare(Request request, Duration lockWait, RunListener listener) {
        Run run = new Run(request, services, lockWait, listener);
        return new Job(run.id(), () -> execute(request, run));
    }

    /** Stops a run of any process. Returns false if it has ended; otherwise it commits nothing more. */
    public boolean cancel(long runId) {
        if (find(runId).isEmpty()) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "The log has no run " + runId + ".");
        }
        return services.store().runs().requestCancel(runId);
    }

    /** The log row of a run of any process. */
    public Optional<RunRow> find(long runId) {
        return services.store().runs().find(runId);
    }

    /** For a timer: lets old snapshots expire, and returns the merge to run if one is due. */
    public Optional<Request> housekeep() {
        expiry.cleanUpIfDue();
        boolean due = !services.store().snapshots().isEmpty() && Merges.isAnyDue(services);
        return due ? Optional.of(new Request.MergeDue()) : Optional.empty();
    }

    /** The tables runs, partitions, watermarks, locks and snapshots. */
    public List<SystemTable> stateTables() {
        return new StateTables(services).all();
    }

    /** The rows of {@link BackupList} for a folder that this process may use. */
    public List<List<@Nullable Object>> backups(Path folder) {
        return BackupList.rows(services.allow(folder));
    }

    @Override
    public void close() {
        watcher.shutdown();
        services.pools().close();
    }

    private RunResult execute(Request request, Run run) {
        long interval = WATCH_INTERVAL.toMillis();
        Future<?> watch =
                watcher.scheduleWithFixedDelay(run::exchangeWithLog, interval, interval, TimeUnit.MILLISECONDS);
        RunResult result;
        try {
            dispatch(request, run);
            result = run.end(Optional.empty());
        } catch (LaminaException e) {
            result = run.end(Optional.of(e));
        } catch (OutOfMemoryError e) {
            String advice = "The run ran out of memory. Give Java more, as in JAVA_OPTS=-Xmx4g.";
            result = run.end(Optional.of(new LaminaException(ErrorCode.LIMIT_EXCEEDED, advice, e)));
        } catch (LinkageError e) {
            // The compression library is first unpacked into the temporary folder, which may be full.
            String cause =
                    "Cannot load a library: " + Throwables.getRootCause(e).getMessage();
            result = run.end(Optional.of(new LaminaException(ErrorCode.STORE_FAILED, cause, e)));
        } catch (RuntimeException | Error bug) {
            LoggerFactory.getLogger(Operations.class).error("Unexpected failure of run {}", run.id(), bug);
            result = run.end(Optional.of(new LaminaException(ErrorCode.STORE_FAILED, "Internal error: " + bug, bug)));
        } finally {
            watch.cancel(false);
        }
        cleanUpAfter(run);
        return result;
    }

    private void dispatch(Request request, Run run) {
        switch (request) {
            case Request.Deploy deploy -> Deployment.deploy(deploy, run);
            case Request.Load load -> Loads.load(load, run);
            case Request.Unload unload -> Loads.unload(unload, run);
            case Request.Process process -> Processing.process(process, run);
            case Request.Reprocess reprocess -> Reprocessing.reprocess(reprocess, run);
            case Request.Merge merge -> Merges.merge(merge, run);
            case Request.MergeDue _ -> Merges.mergeDue(services.tables(List.of()), run);
            case Request.Verify verify -> Verification.verify(verify, run);
            case Request.Rollback rollback -> Rollbacks.rollBack(rollback, run);
            case Request.CleanUp cleanUp -> expiry.cleanUp(cleanUp, run);
            case Request.Lock lock -> Maintenance.lock(lock, run);
            case Request.Unlock unlock -> Maintenance.unlock(unlock, run);
            case Request.Backup backup -> Backup.take(backup, run, backupLocks);
            case Request.Restore restore -> Restore.restore(restore, run);
            case Request.VerifyBackups verify -> BackupCheck.verify(verify, run);
            case Request.PruneBackups prune -> Pruning.prune(prune, run, backupLocks);
            case Request.Archive archive -> Archiving.archive(archive, run);
            case Request.Unarchive unarchive -> Unarchiving.unarchive(unarchive, run);
            case Request.Retain retain -> Retaining.retain(retain, run);
            case Request.Export export -> Exporting.export(export, run);
            case Request.Batch batch -> Batches.run(batch, run);
            case Request.UnderLock under -> dispatch(under.request(), run);
        }
    }

    /** What the run did stands even if this fails, and a later clean-up makes up for it. */
    private void cleanUpAfter(Run run) {
        try {
            expiry.cleanUpIfDue();
        } catch (LaminaException e) {
            run.notice("Old files could not be cleaned up. " + e.getMessage());
        }
    }
}
