package org.lamina.loader.change;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.loader.archive.ArchiveFile;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedKeys;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.loader.intake.Intake;
import org.lamina.loader.key.KeyJoin;
import org.lamina.loader.key.RowKey;
import org.lamina.loader.key.RowRef;
import org.lamina.loader.key.StoredRun;
import org.lamina.loader.key.UniqueKey;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Column;
import org.lamina.store.segment.Outlines;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;
import org.roaringbitmap.RoaringBitmap;

/** The archived rows that one load may repeat, replace or delete. They are read from their files to be compared. */
final class ArchivedRows {
    static final ArchivedRows NONE = new ArchivedRows(Map.of());

    private record Read(List<Rows> runs, RowKey columns) {}

    private final Map<YearMonth, Read> byMonth;

    private ArchivedRows(Map<YearMonth, Read> byMonth) {
        this.byMonth = byMonth;
    }

    /**
     * Reads as few archives as it can.
     *
     * @param superseded the batches that the load takes the place of
     * @param replacing whether it takes the place of the rows in some range
     */
    static ArchivedRows touchedBy(TableWork work, List<Rows> incoming, Set<Long> superseded, boolean replacing) {
        TableSnapshot table = work.current();
        if (table.outlines().isEmpty()) {
            return NONE;
        }
        Set<YearMonth> touched = ConcurrentHashMap.newKeySet();
        table.outlines().stream()
                .filter(outline ->
                        !superseded.isEmpty() && Outlines.batches(outline).anyMatch(superseded::contains))
                .forEach(outline -> touched.add(outline.month().orElseThrow()));
        if (!table.table().key().isEmpty()) {
            meetKeys(
                    work,
                    incoming.stream().map(MarkedRows::new).toList(),
                    table.outlines(),
                    (_, month) -> touched.add(month));
        } else if (replacing) {
            touched.addAll(work.partitioning().monthsOf(incoming));
        }
        ArchiveNotes notes = new ArchiveNotes(work.transaction(), table.name());
        Map<YearMonth, Read> byMonth = new TreeMap<>();
        notes.all().values().stream()
                .filter(month -> month.hasFile() && touched.contains(month.month()))
                .forEach(month -> byMonth.put(month.month(), read(work, month, notes.withdrawn(month.month()))));
        return new ArchivedRows(byMonth);
    }

    /** With no marks yet. */
    List<StoredRun> runs() {
        return byMonth.entrySet().stream()
                .flatMap(month -> month.getValue().runs().stream()
                        .map(rows ->
                                new StoredRun(Optional.empty(), Optional.of(month.getKey()), new MarkedRows(rows))))
                .toList();
    }

    Set<YearMonth> months() {
        return byMonth.keySet();
    }

    /** The columns that a month's archive has too. */
    RowKey commonColumns(YearMonth month) {
        return requireNonNull(byMonth.get(month)).columns();
    }

    /** Tells, from several threads, of each unmarked row whose key an outline's segment had. No archive is read. */
    static void meetKeys(
            TableWork work, List<MarkedRows> incoming, List<Segment> outlines, BiConsumer<RowRef, YearMonth> listener) {
        if (work.table().key().isEmpty() || outlines.isEmpty()) {
            return;
        }
        TableSnapshot table = work.current();
        List<StoredRun> keys = outlines.stream()
                .map(outline ->
                        StoredRun.of(work, ArchivedKeys.find(table, outline).orElseThrow(), outline.month()))
                .toList();
        Map<MarkedRows, YearMonth> months = keys.stream()
                .collect(Collectors.toMap(
                        StoredRun::marked, run -> run.archivedMonth().orElseThrow()));
        KeyJoin.Listener meeting =
                KeyJoin.lastWins((row, stored) -> listener.accept(row, requireNonNull(months.get(stored.run()))));
        new KeyJoin(work, UniqueKey.allOf(work).getFirst(), meeting).run(incoming, keys);
    }

    private static Read read(TableWork work, ArchivedMonth month, RoaringBitmap withdrawn) {
        try {
            ArchiveFile file = ArchiveFile.open(Path.of(month.path())).requireToBe(month);
            List<String> names =
                    file.header().facts().columns().stream().map(Column::name).toList();
            return new Read(
                    new Intake(work, List.of(file.rows(0, withdrawn, LongUnaryOperator.identity())), false)
                            .readAll(_ -> 0),
                    new RowKey(IntStream.range(0, work.columns().size())
                            .filter(index ->
                                    names.contains(work.columns().get(index).name()))
                            .toArray()));
        } catch (LaminaException e) {
            if (e.code() == ErrorCode.CANCELLED) {
                throw e;
            }
            throw new LaminaException(
                    e.code(),
                    "The load may change archived rows of " + month.month() + " of table "
                            + work.table().name()
                            + ", so it has to be compared with them. " + e.getMessage()
                            + " Put the file back, or unarchive the month from a copy.",
                    e);
        }
    }
}
