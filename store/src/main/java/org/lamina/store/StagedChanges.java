package org.lamina.store;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.catalog.DeployedModel;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.catalog.FileRows;
import org.lamina.store.catalog.ModelRows;
import org.lamina.store.catalog.NoteKey;
import org.lamina.store.catalog.NoteRows;
import org.lamina.store.catalog.Rollback;
import org.lamina.store.catalog.SnapshotRow;
import org.lamina.store.catalog.Sql;
import org.lamina.store.run.LoggedRun;

/** What a transaction will publish, and the catalog work that publishes it. */
final class StagedChanges {
    private final Map<String, FileEntry> added = new LinkedHashMap<>();
    private final Map<String, FileEntry> retired = new LinkedHashMap<>();
    private final Map<NoteKey, Optional<String>> notes = new LinkedHashMap<>();
    private @Nullable DeployedModel model;
    private @Nullable CatalogCopy restored;
    private OptionalLong rollbackTarget = OptionalLong.empty();

    void add(FileEntry file) {
        added.put(file.id(), file);
    }

    void retire(FileEntry file) {
        if (added.remove(file.id()) == null) {
            retired.put(file.id(), file);
        }
    }

    void deploy(DeployedModel newModel) {
        model = newModel;
    }

    void restore(CatalogCopy copy) {
        restored = copy;
    }

    void rollBackTo(long snapshot) {
        rollbackTarget = OptionalLong.of(snapshot);
    }

    Set<String> addedIds() {
        return Collections.unmodifiableSet(added.keySet());
    }

    Map<NoteKey, Optional<String>> notes() {
        return notes;
    }

    boolean isEmpty() {
        return added.isEmpty() && retired.isEmpty() && notes.isEmpty() && model == null && rollbackTarget.isEmpty();
    }

    /** Checks that what the changes relied on still stands, writes them, and returns the new snapshot's id. */
    long publish(Sql sql, long baseModelId, Instant now, String description) throws SQLException {
        Optional<SnapshotRow> latest = SnapshotRow.latest(sql);
        if (latest.map(SnapshotRow::modelId).orElse(0L) != baseModelId) {
            throw conflict("the model");
        }
        long id = latest.map(SnapshotRow::id).orElse(0L) + 1;
        if (rollbackTarget.isPresent()) {
            new SnapshotRow(id, Rollback.publish(sql, rollbackTarget.getAsLong(), id), now, description).insert(sql);
            return id;
        }
        if (model != null) {
            ModelRows.insert(sql, id, model);
        }
        if (restored != null) {
            ModelRows.reserveColumnIds(sql, restored.lastColumnId());
            LoggedRun.addAll(sql, restored.runs());
        }
        new SnapshotRow(id, model == null ? baseModelId : id, now, description).insert(sql);
        for (FileEntry file : retired.values()) {
            // An aggregate that is gone already, with its segment or by another run, is no loss.
            if (!FileRows.retire(sql, file.id(), id) && !(file.role() instanceof FileEntry.Summary)) {
                throw conflict("table " + file.table());
            }
        }
        int ordinal = 0;
        for (FileEntry file : added.values()) {
            FileRows.insert(sql, file, id, ordinal++);
            if (file.role() instanceof FileEntry.Summary summary
                    && !added.containsKey(summary.segmentId())
                    && !FileRows.isLive(sql, summary.segmentId())) {
                // Its segment was replaced meanwhile. Recorded as retired, it is left to clean-up.
                FileRows.retire(sql, file.id(), id);
            }
        }
        for (Map.Entry<NoteKey, Optional<String>> note : notes.entrySet()) {
            NoteRows.set(sql, id, note.getKey(), note.getValue());
        }
        return id;
    }

    private static LaminaException conflict(String what) {
        return new LaminaException(
                ErrorCode.CONFLICT, "Another run changed " + what + " meanwhile, so this one committed nothing more.");
    }
}
