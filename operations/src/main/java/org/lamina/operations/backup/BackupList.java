package org.lamina.operations.backup;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.operations.run.Words;

/** Describes the backups in a folder, which takes no store. */
public final class BackupList {
    public static final List<Column> COLUMNS = List.of(
            new Column("backup", DataType.TEXT),
            new Column("kind", DataType.TEXT),
            new Column("model", DataType.TEXT),
            new Column("snapshot_id", DataType.BIGINT),
            new Column("files", DataType.BIGINT),
            new Column("files_copied", DataType.BIGINT),
            new Column("bytes_copied", DataType.BIGINT),
            new Column("problem", DataType.TEXT));

    private BackupList() {}

    /** Oldest first. */
    public static List<List<@Nullable Object>> rows(Path path) {
        BackupFolder folder = new BackupFolder(path);
        return folder.ids().stream().map(id -> row(folder, id)).toList();
    }

    /** Refuses a folder that has no backup, or lacks the one named. */
    public static void require(Path path, Optional<String> id) {
        BackupFolder folder = new BackupFolder(path);
        id.ifPresentOrElse(folder::requireId, folder::requireIds);
    }

    /** The name of the model that a restore would bring. */
    public static String latestModel(Path path) {
        BackupFolder folder = new BackupFolder(path);
        return folder.manifest(folder.requireIds().getLast()).model();
    }

    private static List<@Nullable Object> row(BackupFolder folder, String id) {
        try {
            Manifest manifest = folder.manifest(id);
            long missing = manifest.catalog().files().stream()
                    .filter(file -> !Copies.isThere(folder.file(file, manifest.copyOf(file)), manifest.copyOf(file)))
                    .count();
            return Arrays.<@Nullable Object>asList(
                    id,
                    manifest.kind(),
                    manifest.model(),
                    manifest.snapshot(),
                    (long) manifest.copies().size(),
                    (long) manifest.own().size(),
                    manifest.own().stream().mapToLong(Manifest.Copy::bytes).sum(),
                    missing == 0 ? null : "Missing or cut: " + Words.count(missing, "file") + ".");
        } catch (LaminaException e) {
            return Arrays.<@Nullable Object>asList(id, null, null, null, null, null, null, e.getMessage());
        }
    }
}
