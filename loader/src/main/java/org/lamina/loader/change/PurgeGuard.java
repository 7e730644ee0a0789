package org.lamina.loader.change;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.YearMonth;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lamina.loader.key.RowKey;
import org.lamina.loader.key.StoredRun;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Partitioning;
import org.lamina.loader.rows.TableWork;

/**
 * A source may have purged an archived month, so a load that replaces a range says nothing by lacking its rows. A purge
 * takes the oldest rows first. So the load's rows replace a day's archived and held ones only if it repeats one of the
 * archived rows from that day or before, and has as many for the day as the archive.
 */
final class PurgeGuard {
    private final Partitioning partitioning;
    private final List<StoredRun> guarded;
    private final Long2LongOpenHashMap given = new Long2LongOpenHashMap();
    private final Long2LongOpenHashMap archived = new Long2LongOpenHashMap();
    private final Map<YearMonth, Long> firstRepeatedDay = new HashMap<>();

    /** Looks at the rows once the range is marked, and before equal ones are paired. */
    PurgeGuard(TableWork work, Difference difference, ArchivedRows read) {
        this.partitioning = work.partitioning();
        this.guarded = difference.stored().stream()
                .filter(run -> run.archivedMonth().isPresent())
                .toList();
        if (guarded.isEmpty()) {
            return;
        }
        difference.incoming().forEach(run -> count(run, run.unmarked(), given));
        guarded.stream()
                .filter(run -> run.segment().isEmpty())
                .forEach(run -> count(run.marked(), run.marked().marks(), archived));
        read.months().forEach(month -> findRepeats(month, read.commonColumns(month), difference.incoming()));
    }

    /** Keeps the marked rows of the other days. */
    void spare() {
        for (StoredRun run : guarded) {
            long firstKept = firstRepeatedDay.getOrDefault(run.archivedMonth().orElseThrow(), Long.MAX_VALUE);
            run.marked().marks().stream().forEach(row -> {
                long day = day(run.marked(), row);
                if (day < firstKept || given.get(day) < Math.max(1, archived.get(day))) {
                    run.marked().unmark(row);
                }
            });
        }
    }

    private void findRepeats(YearMonth month, RowKey columns, List<MarkedRows> incoming) {
        LongSet hashes = new LongOpenHashSet();
        for (MarkedRows run : incoming) {
            long[] ofRun = columns.hashes(run.rows().count(), run.rows()::readAll);
            run.unmarked().stream()
                    .filter(row -> day(run, row) >= month.atDay(1).toEpochDay()
                            && day(run, row) <= month.atEndOfMonth().toEpochDay())
                    .forEach(row -> hashes.add(ofRun[row]));
        }
        // A held row proves nothing: it may have come after the purge.
        guarded.stream()
                .filter(run -> run.segment().isEmpty() && run.archivedMonth().equals(Optional.of(month)))
                .map(StoredRun::marked)
                .forEach(run -> {
                    long[] ofRun = columns.hashes(run.rows().count(), run.rows()::readAll);
                    IntStream.range(0, ofRun.length)
                            .filter(row -> hashes.contains(ofRun[row]))
                            .mapToLong(row -> day(run, row))
                            .min()
                            .ifPresent(day -> firstRepeatedDay.merge(month, day, Math::min));
                });
    }

    private void count(MarkedRows run, BitSet rows, Long2LongOpenHashMap byDay) {
        rows.stream().forEach(row -> byDay.addTo(day(run, row), 1));
    }

    private long day(MarkedRows run, int row) {
        return partitioning.day(partitioning.value().get(run.rows(), row));
    }
}
