package org.lamina.store;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lamina.store.catalog.Database;
import org.lamina.store.file.FileFolder;
import org.lamina.store.lock.Owner;
import org.lamina.store.lock.Pins;

/** Expires old snapshots, and deletes the files that no retained snapshot, reader or live run can need. */
final class Cleaner {
    private final Database database;
    private final FileFolder files;
    private final Owner owner;
    private final Pins pins;

    Cleaner(Database database, FileFolder files, Owner owner, Pins pins) {
        this.database = database;
        this.files = files;
        this.owner = owner;
        this.pins = pins;
    }

    /** Keeps the snapshots from the given one on, and always the latest. Returns the number of files deleted. */
    int cleanUp(long oldestKept) {
        // Synced, so that a power cut cannot bring back a snapshot whose files are gone.
        long oldest = database.write(sql -> {
            sql.update("DELETE FROM snapshot WHERE id < ? AND id < (SELECT max(id) FROM snapshot)", oldestKept);
            return sql.number("SELECT min(id) FROM snapshot");
        });
        long horizon = Math.min(oldest, pins.oldestAnywhere());
        return deleteRetired(horizon) + deleteAbandoned();
    }

    private int deleteRetired(long horizon) {
        List<String> unneeded = database.read(sql -> sql.list("""
                SELECT DISTINCT id FROM data_file retired WHERE until <= ? AND NOT EXISTS (
                  SELECT 1 FROM data_file WHERE id = retired.id AND (+until IS NULL OR +until > ?))""", row -> row.getString(1), horizon, horizon));
        List<String> deleted = unneeded.stream().filter(files::tryDelete).toList();
        database.writeUnsynced(sql -> {
            for (String id : deleted) {
                sql.update("DELETE FROM data_file WHERE id = ?", id);
            }
            return sql.update("DELETE FROM table_note WHERE until <= ?", horizon);
        });
        return deleted.size();
    }

    private int deleteAbandoned() {
        Set<String> known = knownIds();
        Map<String, Boolean> alive = new HashMap<>();
        List<String> suspects = files.list().stream()
                .filter(id -> !known.contains(id))
                .filter(id -> !alive.computeIfAbsent(FileFolder.writerOf(id), owner::isAlive))
                .toList();
        if (suspects.isEmpty()) {
            return 0;
        }
        // A writer may have committed and ended since the catalog was read.
        Set<String> knownNow = knownIds();
        return (int) suspects.stream()
                .filter(id -> !knownNow.contains(id) && files.tryDelete(id))
                .count();
    }

    private Set<String> knownIds() {
        return new HashSet<>(database.read(sql -> sql.list("SELECT id FROM data_file", row -> row.getString(1))));
    }
}
