package org.lamina.benchmarks.soak;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.lamina.benchmarks.peer.Folders;
import org.lamina.engine.Engine;
import org.lamina.operations.Operations;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.Settings;
import org.lamina.store.Store;
import org.lamina.store.snapshot.SnapshotLease;

/** Finds the files in a data folder that nothing accounts for. */
public final class Leftovers {
    private Leftovers() {}

    /** Cleans up as an administrator would, then lists what neither the catalog nor the latest snapshot needs. */
    public static List<Path> afterCleanUp(Path folder) throws IOException {
        Set<String> needed = new HashSet<>(List.of("catalog.db", "catalog.db-wal", "catalog.db-shm"));
        try (Store store = Store.open(folder);
                Engine engine = new Engine();
                Operations operations = new Operations(store, engine, Settings.defaults())) {
            operations.run(new Request.CleanUp(OptionalInt.of(1))).orThrow();
            try (SnapshotLease lease = store.pin()) {
                lease.snapshot().tables().forEach(table -> table.files().forEach(file -> needed.add(file.id() + ".arrow")));
            }
        }
        return Folders.files(folder).stream()
                .filter(file -> !needed.contains(file.getFileName().toString()))
                .toList();
    }
}
