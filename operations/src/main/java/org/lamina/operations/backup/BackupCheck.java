package org.lamina.operations.backup;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.store.catalog.FileRow;
import org.lamina.store.run.Outcome;

/** The {@code verify-backups} operation. It unpacks what a restore would, and reads a file that backups share once. */
public final class BackupCheck {
    private final BackupFolder folder;
    private final Run run;
    private final Map<Path, Optional<String>> problems = new ConcurrentHashMap<>();

    BackupCheck(BackupFolder folder, Run run) {
        this.folder = folder;
        this.run = run;
    }

    public static void verify(Request.VerifyBackups request, Run run) {
        BackupFolder folder = new BackupFolder(run.services().allow(request.folder()));
        BackupCheck check = new BackupCheck(folder, run);
        boolean allSound = true;
        for (String id : request.at().map(one -> List.of(folder.requireId(one))).orElseGet(folder::requireIds)) {
            List<String> found = check.problemsOf(id);
            run.report("Backup " + id + (found.isEmpty() ? " is sound." : " cannot be restored."));
            found.forEach(run::report);
            allSound &= found.isEmpty();
        }
        run.conclude(allSound ? Outcome.DONE : Outcome.DIFFERS);
    }

    List<String> problemsOf(String id) {
        Manifest manifest;
        try {
            manifest = folder.manifest(id);
        } catch (LaminaException e) {
            return List.of(e.getMessage());
        }
        Function<FileRow, Path> pathOf = file -> folder.file(file, manifest.copyOf(file));
        List<FileRow> files = manifest.catalog().files();
        List<FileRow> unread = files.stream()
                .filter(file -> !problems.containsKey(pathOf.apply(file)))
                .toList();
        Copies.forEach(
                unread,
                run,
                "check backup " + id,
                file -> problems.put(pathOf.apply(file), problemOf(pathOf.apply(file), manifest.copyOf(file), file)));
        return files.stream()
                .flatMap(file -> requireNonNull(problems.get(pathOf.apply(file))).stream())
                .toList();
    }

    private static Optional<String> problemOf(Path path, Manifest.Copy copy, FileRow file) {
        try {
            Copies.unpack(path, copy, file, OutputStream.nullOutputStream());
            return Optional.empty();
        } catch (LaminaException | IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
