package org.lamina.loader.change;

import java.nio.file.Path;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import org.lamina.loader.archive.ArchiveFile;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedKeys;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.loader.intake.Intake;
import org.lamina.loader.key.KeyJoin;
import org.lamina.loader.key.StoredRun;
import org.lamina.loader.key.UniqueKey;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.segment.Outlines;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;
import org.roaringbitmap.RoaringBitmap;

/** The archived rows that one load may repeat, replace or delete. They are read from their files to be compared. */
final class ArchivedRows {
    static final ArchivedRows NONE = new ArchivedRows(Map.of());

    private final Map<YearMonth, List<Rows>> byMonth;

    private ArchivedRows(Map<YearMonth, List<Rows>> byMonth) {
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
        Set<YearMonth> touched = new TreeSet<>();
        table.outlines().stream()
                .filter(outline -> Outlines.hasAnyBatch(outline, superseded))
                .forEach(outline -> touched.add(outline.month().orElseThrow()));
        if (!table.table().key().isEmpty()) {
            touched.addAll(sharingKeys(work, incoming));
        } else if (replacing) {
            touched.addAll(work.partitioning().monthsOf(incoming));
        }
        ArchiveNotes notes = new ArchiveNotes(work.transaction(), table.name());
        Map<YearMonth, List<Rows>> byMonth = new TreeMap<>();
        notes.all().values().stream()
                .filter(month -> month.hasFile() && touched.contains(month.month()))
                .forEach(month -> byMonth.put(month.month(), read(work, month, notes.withdrawn(month.month()))));
        return new ArchivedRows(byMonth);
    }

    /** With no marks yet. */
    List<StoredRun> runs() {
        return byMonth.entrySet().stream()
                .flatMap(month -> month.getValue().stream()
                        .map(rows ->
                                new StoredRun(Optional.empty(), Optional.of(month.getKey()), new MarkedRows(rows))))
                .toList();
    }

    private static Set<YearMonth> sharingKeys(TableWork work, List<Rows> incoming) {
        TableSnapshot table = work.current();
        Set<YearMonth> months = new HashSet<>();
        List<StoredRun> keys = new ArrayList<>();
        for (Segment outline : table.outlines()) {
            ArchivedKeys.find(table, outline)
                    .ifPresentOrElse(
                            file -> keys.add(StoredRun.of(work, file, outline.month())),
                            () -> months.add(outline.month().orElseThrow()));
        }
        new KeyJoin(work, UniqueKey.allOf(work).getFirst(), KeyJoin.lastWins((_, stored) -> stored.mark()))
                .run(incoming.stream().map(MarkedRows::new).toList(), keys);
        keys.stream()
                .filter(run -> run.marked().markCount() > 0)
                .forEach(run -> months.add(run.archivedMonth().orElseThrow()));
        return incoming.isEmpty() ? Set.of() : months;
    }

    private static List<Rows> read(TableWork work, ArchivedMonth month, RoaringBitmap withdrawn) {
        try {
            RowSource source = ArchiveFile.open(Path.of(month.path()))
                    .requireToBe(month)
                    .rows(0, withdrawn, LongUnaryOperator.identity());
            return new Intake(work, List.of(source), false).readAll(_ -> 0);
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
