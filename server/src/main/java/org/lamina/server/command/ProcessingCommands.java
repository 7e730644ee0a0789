package org.lamina.server.command;

import static org.lamina.server.command.ProcessingObjects.invalid;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.backup.BackupList;
import org.lamina.operations.request.FolderAccess;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.server.service.LocalLamina;
import org.lamina.server.service.Warehouse;
import org.lamina.store.snapshot.SnapshotLease;
import org.lamina.xmla.command.Command;
import org.lamina.xmla.command.CommandRunner;
import org.lamina.xmla.command.Target;

/** Runs XMLA's processing commands on a store. Each shows in the run log, and a failed run is a fault. */
public final class ProcessingCommands implements CommandRunner {
    /** Long enough for one of the server's own merges to end. */
    private static final Duration LOCK_WAIT = Duration.ofSeconds(5);

    private final Warehouse warehouse;
    private final LocalLamina lamina;
    private final SessionLocks locks;

    public ProcessingCommands(Warehouse warehouse, LocalLamina lamina) {
        this.warehouse = warehouse;
        this.lamina = lamina;
        this.locks = new SessionLocks(warehouse.store().locks(), LOCK_WAIT);
    }

    @Override
    public List<String> run(List<Command> commands, String session, Cancellation cancellation) {
        List<String> warnings = new ArrayList<>();
        if (commands.getFirst() instanceof Command.Unlock(String id)) {
            locks.release(id);
            return warnings;
        }
        List<Request> requests = commands.size() == 1 && commands.getFirst() instanceof Command.Restore restore
                ? List.of(restore(restore))
                : plan(commands, session, warnings);
        boolean committed = false;
        for (Request request : requests) {
            RunResult result = lamina.run(
                    locks.of(session)
                            .<Request>map(held -> new Request.UnderLock(request, held))
                            .orElse(request),
                    LOCK_WAIT,
                    cancellation);
            committed |= result.snapshot().isPresent();
            if (result.error().isPresent()) {
                LaminaException error = result.error().get();
                throw new LaminaException(
                        error.code(),
                        error.getMessage() + (committed ? " What was processed before that has been committed." : ""),
                        error);
            }
            warnings.addAll(result.warnings());
        }
        return warnings;
    }

    @Override
    public void sessionEnded(String session) {
        locks.releaseAll(session);
    }

    /** Checks every command before any runs. A backup holds a commit, so it comes before the batch or after it. */
    private List<Request> plan(List<Command> commands, String session, List<String> warnings) {
        List<Request> before = new ArrayList<>();
        List<Request> after = new ArrayList<>();
        BatchPlan plan;
        try (SnapshotLease lease = warehouse.store().pin()) {
            plan = new BatchPlan(lease.snapshot());
        }
        for (Command command : commands) {
            int stepsBefore = plan.steps().size();
            switch (command) {
                case Command.Process process -> plan.add(process);
                case Command.MergePartitions merge -> plan.add(merge);
                case Command.Backup backup -> {
                    plan.objects().requireDatabase(backup.target().database());
                    (stepsBefore == 0 ? before : after).add(backup(backup, warnings));
                }
                case Command.ClearCache(Target target) -> {
                    plan.objects().parts(target);
                    warehouse.clearCaches();
                }
                case Command.Lock(String id, Target.Database target) -> {
                    plan.objects().requireDatabase(target.database());
                    locks.take(session, id);
                }
                case Command.Restore _, Command.Unlock _ ->
                    throw invalid("Restore cannot share a transaction with other commands.");
            }
            if (!after.isEmpty() && plan.steps().size() > stepsBefore) {
                throw invalid("A Backup has to come before or after all the processing of its transaction.");
            }
        }
        warnings.addAll(plan.warnings());
        if (!plan.steps().isEmpty()) {
            before.add(new Request.Batch(plan.steps()));
        }
        before.addAll(after);
        return before;
    }

    private Request backup(Command.Backup backup, List<String> warnings) {
        Path folder = folder(backup.file());
        if (Files.exists(folder) && !backup.allowOverwrite()) {
            throw invalid(folder + " exists. To add a backup to it, set AllowOverwrite.");
        }
        if (!backup.compress()) {
            warnings.add("ApplyCompression is false, but a backup is always compressed.");
        }
        return new Request.Backup(folder, false);
    }

    private Request restore(Command.Restore restore) {
        Path folder = folder(restore.file());
        restore.database().ifPresent(name -> {
            String model = BackupList.latestModel(folder);
            if (!model.equalsIgnoreCase(name)) {
                throw invalid("The backup holds the database " + model
                        + ", and cannot be restored under the DatabaseName '" + name + "'.");
            }
        });
        if (!restore.allowOverwrite() && !warehouse.store().snapshots().isEmpty()) {
            throw invalid("This server has a database. To put the backup in its place, set AllowOverwrite.");
        }
        return new Request.Restore(folder, Optional.empty(), restore.allowOverwrite());
    }

    /** A bare name lies in the server's first folder, as it would in Analysis Services' backup folder. */
    private Path folder(String file) {
        FolderAccess access = warehouse.folders();
        if (file.contains("\\") && File.separatorChar == '/') {
            throw invalid("The File '" + file
                    + "' is a path of Windows, which this server does not run on. Give just its name.");
        }
        try {
            return access.allow(
                    access.folders().stream().findFirst().orElse(Path.of("")).resolve(file));
        } catch (InvalidPathException e) {
            throw invalid("The File '" + file + "' is not a path: " + e.getReason() + ".");
        }
    }
}
