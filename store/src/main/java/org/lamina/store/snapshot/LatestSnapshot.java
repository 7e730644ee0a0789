package org.lamina.store.snapshot;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.store.catalog.Database;
import org.lamina.store.catalog.DeployedModel;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.catalog.FileRows;
import org.lamina.store.catalog.ModelRows;
import org.lamina.store.catalog.SnapshotRow;
import org.lamina.store.catalog.Sql;
import org.lamina.store.file.FileFolder;
import org.lamina.store.lock.Pins;

/** Follows the catalog, reading only what has changed since it last looked. */
public final class LatestSnapshot {
    private static final long COLLECT_AFTER_BYTES = 1L << 30;

    private final Database database;
    private final FileFolder folder;
    private final Pins pins;
    private @Nullable Snapshot known;
    private long forgottenBytes;

    public LatestSnapshot(Database database, FileFolder folder, Pins pins) {
        this.database = database;
        this.folder = folder;
        this.pins = pins;
    }

    /** Empty until a model is deployed. */
    public synchronized Optional<SnapshotLease> pin() {
        // Pinned before reading: a clean-up that missed this pin chose its horizon at or before what is read below.
        long floor = known == null ? 0 : known.id();
        pins.add(floor);
        try {
            Optional<Snapshot> latest = database.read(this::refresh);
            latest.ifPresent(snapshot -> pins.add(snapshot.id()));
            return latest.map(snapshot -> new SnapshotLease(snapshot, () -> pins.remove(snapshot.id())));
        } finally {
            pins.remove(floor);
        }
    }

    private Optional<Snapshot> refresh(Sql sql) throws SQLException {
        Optional<SnapshotRow> latest = SnapshotRow.latest(sql);
        if (latest.isPresent() && (known == null || known.id() != latest.get().id())) {
            known = advance(sql, known, latest.get());
        }
        return Optional.ofNullable(known);
    }

    private Snapshot advance(Sql sql, @Nullable Snapshot from, SnapshotRow to) throws SQLException {
        boolean sameModel = from != null && from.commit().modelId() == to.modelId();
        // Once a snapshot has expired, the record of what was retired after it may be gone too.
        if (from != null && sameModel && sql.number("SELECT min(id) FROM snapshot") <= from.id()) {
            List<FileEntry> retired = FileRows.retired(sql, from.id(), to.id());
            forget(retired);
            return from.changed(to, FileRows.added(sql, from.id(), to.id()), retired, folder);
        }
        if (from != null) {
            from.tables().forEach(table -> forget(table.files()));
        }
        DeployedModel model = from != null && sameModel ? from.deployed() : ModelRows.read(sql, to.modelId());
        return Snapshot.empty(to, model).changed(to, FileRows.added(sql, 0, to.id()), List.of(), folder);
    }

    /** A deleted file takes up disk until it is unmapped, and a quiet server might never collect its old objects. */
    private void forget(List<FileEntry> files) {
        if (forgottenBytes > COLLECT_AFTER_BYTES) {
            forgottenBytes = 0;
            System.gc();
        }
        forgottenBytes += files.stream().mapToLong(FileEntry::bytes).sum();
    }
}
