package org.lamina.loader.change;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.loader.intake.Origins;
import org.lamina.loader.key.RowRef;
import org.lamina.loader.key.StoredRun;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Partitioning;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.segment.SegmentOutput;
import org.lamina.store.file.StoredValues;
import org.roaringbitmap.RoaringBitmap;

/**
 * Takes out of a change what concerns the months that have left. Rows for them are held, and their rows that it removes
 * are noted as withdrawn, so that each month counts as it did when it left until it returns.
 */
final class Deferral {
    private final TableWork work;
    private final ArchiveNotes notes;
    private final Map<YearMonth, ArchivedMonth> months;
    private final List<String> remarks = new ArrayList<>();

    /** The incoming rows whose keys still count in an archived month. Added at once, they would count twice. */
    private final Map<RowRef, YearMonth> replacements = new ConcurrentHashMap<>();

    Deferral(TableWork work) {
        this.work = work;
        this.notes = new ArchiveNotes(work.transaction(), work.table().name());
        this.months = notes.all();
    }

    /** A sentence for each month that was concerned. */
    List<String> remarks() {
        return remarks;
    }

    void refuseRowsOfArchivedMonths(List<Rows> runs, String consequence) {
        if (!months.isEmpty()) {
            Set<YearMonth> given = work.partitioning().monthsOf(runs);
            months.values().stream()
                    .filter(month -> month.hasFile() && given.contains(month.month()))
                    .findFirst()
                    .ifPresent(month -> {
                        throw month.refuse(work.table().name(), consequence);
                    });
        }
    }

    /** Call it last before the difference is staged. */
    void apply(Difference difference) {
        if (months.isEmpty()) {
            return;
        }
        ArchivedRows.meetKeys(work, difference.incoming(), work.current().countedOutlines(), replacements::put);
        Map<YearMonth, List<Rows>> taken = new HashMap<>();
        Partitioning partitioning = work.partitioning();
        difference
                .incoming()
                .forEach(run -> take(run, partitioning).forEach((month, rows) -> {
                    taken.computeIfAbsent(month, _ -> new ArrayList<>())
                            .add(run.rows().select(rows.stream().toArray()));
                    run.markAll(rows);
                }));
        for (ArchivedMonth month : months.values()) {
            List<Rows> rows = taken.getOrDefault(month.month(), List.of());
            long count = rows.stream().mapToLong(Rows::count).sum();
            if (count > 0 && month.hasFile()) {
                new SegmentOutput(work).hold(month.month(), rows);
            }
            if (count > 0) {
                remark(month, count, month.hasFile() ? "held until it returns" : "left out");
            }
            withdraw(month, difference);
        }
    }

    private Map<YearMonth, BitSet> take(MarkedRows run, Partitioning partitioning) {
        Map<YearMonth, BitSet> taken = new HashMap<>();
        long[] values = partitioning.value().readAll(run.rows());
        BitSet unmarked = run.unmarked();
        long lastValue = StoredValues.NULL;
        YearMonth own = null;
        for (int row = unmarked.nextSetBit(0); row >= 0; row = unmarked.nextSetBit(row + 1)) {
            if (values[row] != lastValue) {
                lastValue = values[row];
                own = partitioning.month(lastValue).filter(months::containsKey).orElse(null);
            }
            YearMonth replaced = replacements.isEmpty() ? null : replacements.get(new RowRef(run, row));
            YearMonth month = replaced != null ? replaced : own;
            if (month != null) {
                taken.computeIfAbsent(month, _ -> new BitSet()).set(row);
            }
        }
        return taken;
    }

    private void withdraw(ArchivedMonth month, Difference difference) {
        RoaringBitmap positions = new RoaringBitmap();
        for (StoredRun run : difference.stored()) {
            if (run.segment().isEmpty() && run.archivedMonth().equals(Optional.of(month.month()))) {
                run.marked().marks().stream()
                        .forEach(row -> positions.add(
                                (int) Origins.position(Origins.of(run.marked().rows(), row))));
            }
        }
        if (!positions.isEmpty()) {
            notes.withdraw(month.month(), positions);
            remark(month, positions.getLongCardinality(), "to be removed when it returns");
        }
    }

    private void remark(ArchivedMonth month, long rows, String fate) {
        remarks.add(String.format(
                Locale.ROOT,
                "%s %s is %s: %,d %s %s.",
                work.table().name(),
                month.month(),
                month.state(),
                rows,
                rows == 1 ? "row is" : "rows are",
                fate));
    }
}
