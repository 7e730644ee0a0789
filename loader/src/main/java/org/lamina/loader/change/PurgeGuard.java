package org.lamina.loader.change;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.BitSet;
import java.util.List;
import org.lamina.loader.key.StoredRun;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Partitioning;
import org.lamina.loader.rows.TableWork;

/**
 * A source may have purged a month that is archived, so a load that replaces a range says nothing by lacking its rows.
 * Only on a day for which it has as many rows as the archive do they take the place of the archived and held ones.
 */
final class PurgeGuard {
    private final Partitioning partitioning;
    private final List<StoredRun> guarded;
    private final Long2LongOpenHashMap given = new Long2LongOpenHashMap();
    private final Long2LongOpenHashMap archived = new Long2LongOpenHashMap();

    /** Counts, once the range is marked and before equal rows are paired. */
    PurgeGuard(TableWork work, Difference difference) {
        this.partitioning = work.partitioning();
        this.guarded = difference.stored().stream()
                .filter(run -> run.archivedMonth().isPresent())
                .toList();
        if (!guarded.isEmpty()) {
            difference.incoming().forEach(run -> count(run, run.unmarked(), given));
            guarded.stream()
                    .filter(run -> run.segment().isEmpty())
                    .forEach(run -> count(run.marked(), run.marked().marks(), archived));
        }
    }

    /** Keeps the marked rows of the other days. */
    void spare() {
        for (StoredRun run : guarded) {
            run.marked().marks().stream().forEach(row -> {
                long day = day(run.marked(), row);
                if (given.get(day) < Math.max(1, archived.get(day))) {
                    run.marked().unmark(row);
                }
            });
        }
    }

    private void count(MarkedRows run, BitSet rows, Long2LongOpenHashMap byDay) {
        rows.stream().forEach(row -> byDay.addTo(day(run, row), 1));
    }

    private long day(MarkedRows run, int row) {
        return partitioning.day(partitioning.value().get(run.rows(), row));
    }
}
