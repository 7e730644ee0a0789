package org.lamina.store.snapshot;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.lamina.model.Model;
import org.lamina.model.table.Table;
import org.lamina.store.catalog.DeployedModel;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.catalog.SnapshotRow;
import org.lamina.store.file.FileFolder;
import org.lamina.store.segment.StoredColumn;

/**
 * The model and every table at one commit, or as a transaction has staged them. It never changes, so what is computed
 * from one may be cached by its identity.
 */
public final class Snapshot {
    private final SnapshotRow commit;
    private final DeployedModel deployed;
    private final Map<String, TableSnapshot> tables;

    private Snapshot(SnapshotRow commit, DeployedModel deployed, Map<String, TableSnapshot> tables) {
        this.commit = commit;
        this.deployed = deployed;
        this.tables = tables;
    }

    /** A snapshot of a model whose tables have no files. */
    public static Snapshot empty(SnapshotRow commit, DeployedModel deployed) {
        return new Snapshot(commit, deployed, Map.of()).redefined(deployed);
    }

    /** Only grows. A staged snapshot has the id of the one that it started from. */
    public long id() {
        return commit.id();
    }

    public SnapshotRow commit() {
        return commit;
    }

    /** The same instance until another model is deployed. */
    public Model model() {
        return deployed.file().model();
    }

    public DeployedModel deployed() {
        return deployed;
    }

    public TableSnapshot table(String name) {
        return requireNonNull(tables.get(model().tables().get(name).name()));
    }

    /** In the model's order. */
    public List<TableSnapshot> tables() {
        return List.copyOf(tables.values());
    }

    /** As if no month were in an archive, for checks and listings of the rows that are here. */
    public Snapshot withoutArchived() {
        Map<String, TableSnapshot> next = new LinkedHashMap<>(tables);
        next.replaceAll((_, table) -> table.withoutOutlines());
        return new Snapshot(commit, deployed, next);
    }

    /** The same files under another model. */
    public Snapshot redefined(DeployedModel model) {
        Map<String, TableSnapshot> next = new LinkedHashMap<>();
        for (Table table : model.file().model().tables().all()) {
            TableSnapshot before = tables.get(table.name());
            List<StoredColumn> columns = model.columns(table);
            next.put(
                    table.name(),
                    before == null ? new TableSnapshot(table, columns) : before.redefined(table, columns));
        }
        return new Snapshot(commit, model, next);
    }

    /** This snapshot less the retired files, plus the added ones. */
    public Snapshot changed(
            SnapshotRow newCommit, Collection<FileEntry> added, Collection<FileEntry> retired, FileFolder folder) {
        Map<String, List<FileEntry>> addedByTable = added.stream().collect(Collectors.groupingBy(FileEntry::table));
        Map<String, List<FileEntry>> retiredByTable = retired.stream().collect(Collectors.groupingBy(FileEntry::table));
        Map<String, TableSnapshot> next = new LinkedHashMap<>(tables);
        next.replaceAll((name, table) -> addedByTable.containsKey(name) || retiredByTable.containsKey(name)
                ? table.changed(
                        addedByTable.getOrDefault(name, List.of()),
                        retiredByTable.getOrDefault(name, List.of()),
                        folder)
                : table);
        return new Snapshot(newCommit, deployed, next);
    }
}
