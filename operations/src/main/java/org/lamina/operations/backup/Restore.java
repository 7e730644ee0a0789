package org.lamina.operations.backup;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Words;
import org.lamina.store.Transaction;
import org.lamina.store.lock.LockName;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** The {@code restore} operation. Every file is copied and checked beside the live ones, and one commit swaps them. */
public final class Restore {
    private Restore() {}

    public static void restore(Request.Restore request, Run run) {
        BackupFolder folder = new BackupFolder(run.services().allow(request.folder()));
        Manifest manifest = folder.manifest(request.at()
                .map(folder::requireId)
                .orElseGet(() -> folder.requireIds().getLast()));
        run.commitOnce(List.of(LockName.STORE), change -> stage(folder, manifest, request.overwrite(), change));
    }

    private static void stage(BackupFolder folder, Manifest manifest, boolean overwrite, Change change) {
        Transaction transaction = change.transaction();
        boolean hasRows = transaction.base().stream()
                .flatMap(snapshot -> snapshot.tables().stream())
                .anyMatch(table -> table.rowsWithArchived() > 0);
        if (hasRows && !overwrite) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "The store in " + change.run().services().store().folder()
                            + " has rows. To put the backup in their place, add --overwrite; or restore into a new folder.");
        }
        Map<String, String> ids = new ConcurrentHashMap<>();
        Copies.forEach(manifest.catalog().files(), change.run(), "restore", file -> {
            Manifest.Copy copy = manifest.copyOf(file);
            ids.put(
                    file.id(),
                    transaction.writeCopy(file.id(), out -> Copies.unpack(folder.file(file, copy), copy, file, out)));
        });
        transaction.restore(manifest.catalog(), id -> requireNonNull(ids.get(id), id));
        change.keepAggregates();
        Snapshot restored = transaction.snapshot();
        change.report("Restored backup " + manifest.id() + " of model " + manifest.model() + ": "
                + Words.count(
                        restored.tables().stream()
                                .mapToLong(TableSnapshot::rowsWithArchived)
                                .sum(),
                        "row") + " in "
                + Words.count(restored.tables().size(), "table") + ".");
        for (TableSnapshot table : restored.tables()) {
            new ArchiveNotes(transaction, table.name())
                    .all().values().stream()
                            .filter(ArchivedMonth::isMissing)
                            .forEach(month -> change.warn(month.describeMissing(table.name())));
        }
    }
}
