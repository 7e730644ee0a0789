package org.lamina.benchmarks.soak;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lamina.benchmarks.peer.Folders;
import org.lamina.store.Store;
import org.lamina.store.snapshot.SnapshotLease;

/** Finds the files in a data folder that nothing accounts for. */
public final class Leftovers {
    private Leftovers() {}

    /** Cleans up and closes the store, then lists what neither the catalog nor the latest snapshot needs. */
    public static List<Path> afterCleanUp(Store store) throws IOException {
        Set<String> needed = new HashSet<>(List.of("catalog.db", "catalog.db-wal", "catalog.db-shm"));
        try (store) {
            store.cleanUp(Long.MAX_VALUE);
            try (SnapshotLease lease = store.pin()) {
                lease.snapshot()
                        .tables()
                        .forEach(table -> table.files().forEach(file -> needed.add(file.id() + ".arrow")));
            }
        }
        return Folders.files(store.folder()).stream()
                .filter(file -> !needed.contains(file.getFileName().toString()))
                .toList();
    }
}
