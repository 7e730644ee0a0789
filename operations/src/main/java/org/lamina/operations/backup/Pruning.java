package org.lamina.operations.backup;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Words;
import org.lamina.store.file.Disk;
import org.lamina.store.run.Outcome;

/** The {@code prune-backups} operation. A pruned backup loses its manifest, and then the files that no other one needs. */
public final class Pruning {
    private final BackupFolder folder;
    private final Run run;
    private final Disk disk;

    private Pruning(BackupFolder folder, Run run) {
        this.folder = folder;
        this.run = run;
        this.disk = run.services().store().disk();
    }

    public static void prune(Request.PruneBackups request, Run run, FolderLocks locks) {
        if (request.keep().isEmpty() && request.age().isEmpty()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST, "Say which backups stay, with --keep or --older-than.");
        }
        if (request.keep().orElse(1) < 1) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "At least one backup has to be kept.");
        }
        BackupFolder folder = new BackupFolder(run.services().allow(request.folder()));
        folder.requireIds();
        try (var _ = locks.take(folder, run)) {
            new Pruning(folder, run).prune(request);
        } catch (IOException e) {
            throw IoFailures.cannot("prune the backups in " + folder.path(), e);
        }
    }

    private void prune(Request.PruneBackups request) throws IOException {
        List<String> ids = folder.requireIds();
        Instant oldest = request.age()
                .map(run.services().store().clock().instant()::minus)
                .orElse(Instant.MAX);
        List<String> going = ids
                .subList(0, Math.max(0, ids.size() - request.keep().orElse(1)))
                .stream()
                .filter(id -> BackupFolder.timeOf(id).isBefore(oldest))
                .toList();
        Set<Path> needed = new HashSet<>();
        ids.stream().filter(id -> !going.contains(id)).forEach(id -> addNeeded(id, needed));
        List<Path> unneeded = new ArrayList<>();
        for (String id : folder.subfolders()) {
            BackupFolder.list(folder.path().resolve(id)).stream()
                    .filter(file -> file.toString().endsWith(BackupFolder.COPY_SUFFIX) && !needed.contains(file))
                    .forEach(unneeded::add);
        }
        long bytes = unneeded.stream().mapToLong(file -> file.toFile().length()).sum();
        if (!request.dryRun() && !(going.isEmpty() && unneeded.isEmpty())) {
            requireSound(ids.getLast());
            delete(going, unneeded);
        }
        String verb = request.dryRun() ? "Would remove" : "Removed";
        going.forEach(id -> run.report(verb + " backup " + id + "."));
        run.report(verb + " " + Words.count(unneeded.size(), "file") + " with " + Words.bytes(bytes) + ", leaving "
                + Words.count((long) ids.size() - going.size(), "backup") + ".");
        run.conclude(request.dryRun() || (going.isEmpty() && unneeded.isEmpty()) ? Outcome.UNCHANGED : Outcome.DONE);
    }

    private void addNeeded(String id, Set<Path> needed) {
        Manifest manifest = folder.manifest(id);
        manifest.catalog().files().forEach(file -> needed.add(folder.file(file, manifest.copyOf(file))));
    }

    private void requireSound(String id) {
        new BackupCheck(folder, run).problemsOf(id).stream().findFirst().ifPresent(problem -> {
            throw new LaminaException(
                    ErrorCode.STORE_DAMAGED,
                    "The latest backup, " + id + ", cannot be restored, so nothing was pruned. " + problem);
        });
    }

    private void delete(List<String> going, List<Path> unneeded) throws IOException {
        for (String id : going) {
            disk.delete(folder.manifestFile(id));
            disk.syncFolder(folder.path().resolve(id));
        }
        for (Path file : unneeded) {
            disk.delete(file);
        }
        for (String id : folder.subfolders()) {
            if (BackupFolder.list(folder.path().resolve(id)).isEmpty()) {
                disk.delete(folder.path().resolve(id));
            }
        }
    }
}
