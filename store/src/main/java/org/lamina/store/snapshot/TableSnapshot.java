package org.lamina.store.snapshot;

import static java.util.Objects.requireNonNull;

import java.time.YearMonth;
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
    private record Opened(FileEntry entry, LazyFile file) {}

    private final Table table;
    private final List<StoredColumn> columns;
    private final Map<String, Opened> files;
    private final List<Segment> segments = new ArrayList<>();
    private final List<Segment> outlines = new ArrayList<>();
    private final List<Segment> held = new ArrayList<>();
    private final Map<String, List<Segment>> aggregates = new HashMap<>();
    private final Map<Integer, List<FileEntry>> dictionaryFiles = new HashMap<>();
    private final Map<Integer, Dictionary> dictionaries = new ConcurrentHashMap<>();
    private final long rows;

    TableSnapshot(Table table, List<StoredColumn> columns) {
        this(table, columns, Map.of());
    }

    private TableSnapshot(Table table, List<StoredColumn> columns, Map<String, Opened> files) {
        this.table = table;
        this.columns = columns;
        this.files = files;
        for (Opened each : files.values()) {
            Segment segment = new Segment(each.entry(), each.file());
            switch (each.entry().role()) {
                case FileEntry.Rows _ -> segments.add(segment);
                case FileEntry.Outline _ -> outlines.add(segment);
                case FileEntry.Held _ -> held.add(segment);
                case FileEntry.Summary summary ->
                    aggregates
                            .computeIfAbsent(summary.segmentId(), _ -> new ArrayList<>())
                            .add(segment);
                case FileEntry.Codes codes ->
                    dictionaryFiles
                            .computeIfAbsent(codes.columnId(), _ -> new ArrayList<>())
                            .add(each.entry());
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

    /** Not counting those in archives, or held for them. */
    public long rows() {
        return rows;
    }

    public long rowsWithArchived() {
        return rows + outlines.stream().mapToLong(Segment::rows).sum();
    }

    /** The segments of rows, oldest first. Every row in them is live. */
    public List<Segment> segments() {
        return Collections.unmodifiableList(segments);
    }

    public List<Segment> segmentsOf(YearMonth month) {
        return segments.stream().filter(segment -> segment.isOf(month)).toList();
    }

    /** What stays of the segments whose rows are in archives. */
    public List<Segment> outlines() {
        return Collections.unmodifiableList(outlines);
    }

    /** The outlines of the rows that still count in totals. */
    public List<Segment> countedOutlines() {
        return outlines.stream()
                .filter(outline -> ((FileEntry.Outline) outline.entry().role()).counted())
                .toList();
    }

    /** The segments of rows that wait for archived months to return. */
    public List<Segment> held() {
        return Collections.unmodifiableList(held);
    }

    public long heldRows(YearMonth month) {
        return held.stream()
                .filter(segment -> segment.isOf(month))
                .mapToLong(Segment::rows)
                .sum();
    }

    /** The aggregate files of a segment of rows. Whether one may be used is for the engine to say. */
    public List<Segment> aggregates(Segment segment) {
        return Collections.unmodifiableList(aggregates.getOrDefault(segment.id(), List.of()));
    }

    /** Every file of the table, whatever its role. */
    public List<FileEntry> files() {
        return files.values().stream().map(Opened::entry).toList();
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

    TableSnapshot withoutOutlines() {
        Map<String, Opened> rest = new LinkedHashMap<>(files);
        outlines.forEach(outline -> rest.remove(outline.id()));
        return outlines.isEmpty() ? this : new TableSnapshot(table, columns, rest);
    }

    TableSnapshot redefined(Table newTable, List<StoredColumn> newColumns) {
        return new TableSnapshot(newTable, newColumns, files);
    }

    TableSnapshot changed(List<FileEntry> added, List<FileEntry> retired, FileFolder folder) {
        Map<String, Opened> next = new LinkedHashMap<>(files);
        retired.forEach(file -> next.remove(file.id()));
        added.forEach(file -> next.put(file.id(), new Opened(file, new LazyFile(folder, file.id()))));
        return new TableSnapshot(table, columns, next);
    }
}
