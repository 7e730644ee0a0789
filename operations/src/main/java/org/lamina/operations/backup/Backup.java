package org.lamina.operations.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Words;
import org.lamina.store.CatalogCopy;
import org.lamina.store.Store;
import org.lamina.store.catalog.FileRow;
import org.lamina.store.file.FileFolder;
import org.lamina.store.run.Outcome;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;

/** The {@code backup} operation. It only pins a snapshot, so it neither waits for other runs nor holds them up. */
public final class Backup {
    private final Run run;
    private final Store store;
    private final BackupFolder folder;

    private Backup(Run run, BackupFolder folder) {
        this.run = run;
        this.store = run.services().store();
        this.folder = folder;
    }

    public static void take(Request.Backup request, Run run, FolderLocks locks) {
        Backup backup = new Backup(run, new BackupFolder(run.services().allow(request.folder())));
        // Before any folder is made.
        backup.store.pin().close();
        try {
            backup.store.disk().createPrivateFolder(backup.folder.path());
            try (var _ = locks.take(backup.folder, run);
                    SnapshotLease lease = backup.store.pin()) {
                backup.take(lease.snapshot(), request.full());
            }
        } catch (IOException e) {
            throw IoFailures.cannot("write a backup to " + backup.folder.path(), e);
        }
    }

    private void take(Snapshot snapshot, boolean full) throws IOException {
        CatalogCopy catalog = store.copyCatalog(snapshot);
        Optional<Manifest> last = last(catalog);
        for (Path left : folder.unfinished()) {
            BackupFolder.delete(left, store.disk());
        }
        Map<String, Manifest.Copy> copies = new ConcurrentHashMap<>();
        last.filter(_ -> !full)
                .ifPresent(earlier -> catalog.files()
                        .forEach(file -> Optional.ofNullable(earlier.copies().get(file.id()))
                                .filter(copy -> Copies.isThere(folder.file(file, copy), copy))
                                .ifPresent(copy -> copies.put(file.id(), copy))));
        Manifest manifest = new Manifest(
                folder.newId(store.clock().instant()), snapshot.model().name(), snapshot.id(), catalog, copies);
        Path unfinished = folder.unfinished(manifest.id());
        try {
            store.disk().createPrivateFolder(unfinished);
            copyMissing(snapshot, manifest, unfinished);
            manifest.write(store.disk(), unfinished.resolve(BackupFolder.MANIFEST));
            store.disk().syncFolder(unfinished);
            run.cancellation().check();
            store.disk().rename(unfinished, folder.path().resolve(manifest.id()));
        } finally {
            BackupFolder.delete(unfinished, store.disk());
        }
        long written = manifest.own().stream().mapToLong(Manifest.Copy::bytes).sum()
                + Files.size(folder.manifestFile(manifest.id()));
        run.report("Backup " + manifest.id() + " (" + manifest.kind() + ") of snapshot " + snapshot.id() + " is in "
                + folder.path() + ": copied " + manifest.own().size() + " of " + Words.count(copies.size(), "file")
                + " and wrote " + Words.bytes(written) + ".");
        long archives = snapshot.tables().stream()
                .flatMap(table -> ArchiveNotes.read(store, snapshot, table.name()).values().stream())
                .filter(ArchivedMonth::hasFile)
                .count();
        if (archives > 0) {
            run.report("It refers to " + Words.count(archives, "month archive") + ", which it does not contain.");
        }
        run.conclude(Outcome.DONE);
    }

    private void copyMissing(Snapshot snapshot, Manifest manifest, Path target) {
        List<FileRow> missing = snapshot.tables().stream()
                .flatMap(table -> table.files().stream())
                .filter(file -> !manifest.copies().containsKey(FileFolder.contentOf(file.id())))
                .map(FileRow::of)
                .toList();
        Copies.forEach(missing, run, "back up", file -> {
            String content = FileFolder.contentOf(file.id());
            try {
                manifest.copies()
                        .put(
                                content,
                                Copies.pack(
                                        store,
                                        file.toEntry(),
                                        target.resolve(content + BackupFolder.COPY_SUFFIX),
                                        manifest.id()));
            } catch (IOException e) {
                throw IoFailures.cannot("write a backup to " + folder.path(), e);
            }
        });
    }

    /** The latest backup that can be read. Sharing a folder, two stores would restore and prune each other's. */
    private Optional<Manifest> last(CatalogCopy catalog) {
        for (String id : folder.ids().reversed()) {
            Manifest manifest;
            try {
                manifest = folder.manifest(id);
            } catch (LaminaException e) {
                if (e.code() == ErrorCode.STORE_TOO_NEW) {
                    throw e;
                }
                run.report("Backup " + id + " cannot be built on. " + e.getMessage());
                continue;
            }
            if (!manifest.catalog().identity().equals(catalog.identity())) {
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        folder.path() + " holds the backups of another store, with model " + manifest.model()
                                + ". Give each store a folder of its own.");
            }
            return Optional.of(manifest);
        }
        return Optional.empty();
    }
}
