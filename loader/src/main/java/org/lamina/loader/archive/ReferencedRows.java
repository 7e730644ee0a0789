package org.lamina.loader.archive;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.lamina.loader.rows.PackedRows;
import org.lamina.loader.rows.Rows;
import org.lamina.model.table.Reference;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** Finds the rows of other tables that some facts refer to, directly or through further references. */
final class ReferencedRows {
    private record Found(TableSnapshot table, List<Rows> rows) {}

    private final Snapshot snapshot;
    private final Map<String, Map<Segment, BitSet>> needed = new LinkedHashMap<>();
    private final Deque<Found> unfollowed = new ArrayDeque<>();

    private ReferencedRows(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** By table, the nearest first. */
    static Map<TableSnapshot, List<Rows>> of(Snapshot snapshot, TableSnapshot facts, List<Rows> rows) {
        ReferencedRows search = new ReferencedRows(snapshot);
        for (Found next = new Found(facts, rows); next != null; next = search.unfollowed.poll()) {
            for (Reference reference : next.table().table().references()) {
                search.follow(next, reference);
            }
        }
        Map<TableSnapshot, List<Rows>> byTable = new LinkedHashMap<>();
        search.needed.forEach((name, segments) -> {
            TableSnapshot table = snapshot.table(name);
            byTable.put(
                    table,
                    segments.entrySet().stream()
                            .map(each -> select(table, each.getKey(), each.getValue()))
                            .toList());
        });
        return byTable;
    }

    private void follow(Found from, Reference reference) {
        StoredColumn column = from.table().column(reference.column());
        int index = from.table().columns().indexOf(column);
        BitSet codes = new BitSet();
        from.rows().forEach(rows -> LongStream.of(rows.readAll(index)).forEach(code -> codes.set((int) code)));
        codes.clear(0);
        TableSnapshot target = snapshot.table(reference.table());
        StoredColumn key = target.column(reference.targetColumn());
        LongUnaryOperator codeOf = from.table().dictionary(column).finderFor(key, target.dictionary(key));
        List<Rows> found = new ArrayList<>();
        for (Segment segment : target.segments()) {
            BitSet known = needed.computeIfAbsent(target.name(), _ -> new LinkedHashMap<>())
                    .computeIfAbsent(segment, _ -> new BitSet());
            BitSet fresh = new BitSet();
            long[] keys = segment.column(key).readAll(segment.rows());
            for (int row = 0; row < keys.length; row++) {
                fresh.set(
                        row,
                        !known.get(row)
                                && keys[row] != key.storedNull()
                                && codes.get((int) codeOf.applyAsLong(keys[row])));
            }
            known.or(fresh);
            if (!fresh.isEmpty()) {
                found.add(select(target, segment, fresh));
            }
        }
        if (!found.isEmpty()) {
            unfollowed.add(new Found(target, found));
        }
    }

    private static Rows select(TableSnapshot table, Segment segment, BitSet rows) {
        return PackedRows.of(segment, table.columns()).select(rows.stream().toArray());
    }
}
