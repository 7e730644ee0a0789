package org.lamina.operations.run;

import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.lamina.engine.Engine;
import org.lamina.loader.Loader;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.loader.jdbc.SourcePools;
import org.lamina.model.Names;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.operations.request.FolderAccess;
import org.lamina.operations.request.Settings;
import org.lamina.store.Store;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;

/** The parts of one open store that operations work with. */
public record Services(Store store, Engine engine, Loader loader, SourcePools pools, Settings settings) {
    /** Reads from the latest snapshot. */
    public <T> T latest(Function<Snapshot, T> read) {
        try (SnapshotLease lease = store.pin()) {
            return read.apply(lease.snapshot());
        }
    }

    /** A path that a user or the model named, if this process may use it. */
    public Path allow(Path path) {
        Path allowed = settings.folders().allow(path);
        if (settings.folders().confined() && FolderAccess.isInside(allowed, store.folder())) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, allowed + " is inside the store's own folder.");
        }
        return allowed;
    }

    /** The months that have left a table, by the latest snapshot. */
    public SortedMap<YearMonth, ArchivedMonth> archivedMonths(String table) {
        return latest(snapshot -> ArchiveNotes.read(store, snapshot, table));
    }

    /** The table that a user named, in any letter case. */
    public Table table(String name) {
        Tables tables = latest(snapshot -> snapshot.model().tables());
        return Names.find(tables.all(), Table::name, name).orElseGet(() -> tables.get(name));
    }

    /** The tables that a user named, or all if none, each after the tables that it refers to. */
    public List<Table> tables(List<String> names) {
        Set<String> chosen = names.stream().map(name -> table(name).name()).collect(Collectors.toSet());
        return latest(snapshot -> snapshot.model().tables()).inLoadOrder().stream()
                .filter(table -> chosen.isEmpty() || chosen.contains(table.name()))
                .toList();
    }
}
