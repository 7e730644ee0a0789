package org.lamina.store.snapshot;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.lamina.model.table.Table;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.file.ColumnFile;
import org.lamina.store.file.FileFolder;
import org.lamina.store.file.LazyFile;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;

/** One table at one commit. Snapshots share the instance for as long as the table does not change. */
public final class TableSnapshot {
    private record Held(FileEntry entry, LazyFile file) {}

    private final Table table;
    private final List<StoredColumn> columns;
    private final Map<String, Held> files;
    private final List<Segment> segments = new ArrayList<>();
    private final Map<String, List<Segment>> aggregates = new HashMap<>();
    private final Map<Integer, List<FileEntry>> dictionaryFiles = new HashMap<>();
    private final Map<Integer, Dictionary> dictionaries = new ConcurrentHashMap<>();
    private final long rows;

    TableSnapshot(Table table, List<StoredColumn> columns) {
        this(table, columns, Map.of());
    }

    private TableSnapshot(Table table, List<StoredColumn> columns, Map<String, Held> files) {
        this.table = table;
        this.columns = columns;
        this.files = files;
        for (Held held : files.values()) {
            FileEntry.Role role = held.entry().role();
            if (role instanceof FileEntry.Summary summary) {
                aggregates
                        .computeIfAbsent(summary.segmentId(), id -> new ArrayList<>())
                        .add(new Segment(held.entry(), held.file()));
            } else if (role instanceof FileEntry.Codes codes) {
                dictionaryFiles
                        .computeIfAbsent(codes.columnId(), id -> new ArrayList<>())
                        .add(held.entry());
            } else {
                segments.add(new Segment(held.entry(), held.file()));
            }
        }
        this.rows = segments.stream().mapToLong(Segment::rows).sum();
    }

    public Table table() {
        return table;
    }

    public String name() {
        return table.name();
    }

    /** In the model's order. */
    public List<StoredColumn> columns() {
        return columns;
    }

    public StoredColumn column(String name) {
        return columns.get(table.columns().indexOf(table.column(name)));
    }

    public long rows() {
        return rows;
    }

    /** The segments of rows, oldest first. Every row in them is live. */
    public List<Segment> segments() {
        return Collections.unmodifiableList(segments);
    }

    /** The aggregate files of a segment of rows. Whether one may be used is for the engine to say. */
    public List<Segment> aggregates(Segment segment) {
        return Collections.unmodifiableList(aggregates.getOrDefault(segment.id(), List.of()));
    }

    /** Every file of the table, whatever its role. */
    public List<FileEntry> files() {
        return files.values().stream().map(Held::entry).toList();
    }

    /** The dictionary of a coded column. */
    public Dictionary dictionary(StoredColumn column) {
        return dictionaries.computeIfAbsent(
                column.id(),
                id -> new Dictionary(column.type(), dictionaryFiles.getOrDefault(id, List.of()), this::open));
    }

    public ColumnFile open(FileEntry file) {
        return requireNonNull(files.get(file.id())).file().get();
    }

    /** The value of what a segment holds in a column. */
    public @Nullable Object decode(StoredColumn column, long stored) {
        return column.coded() ? dictionary(column).value((int) stored) : StoredValues.decode(stored, column.type());
    }

    TableSnapshot redefined(Table newTable, List<StoredColumn> newColumns) {
        return new TableSnapshot(newTable, newColumns, files);
    }

    TableSnapshot changed(List<FileEntry> added, List<FileEntry> retired, FileFolder folder) {
        Map<String, Held> next = new LinkedHashMap<>(files);
        retired.forEach(file -> next.remove(file.id()));
        added.forEach(file -> next.put(file.id(), new Held(file, new LazyFile(folder, file.id()))));
        return new TableSnapshot(table, columns, next);
    }
}
