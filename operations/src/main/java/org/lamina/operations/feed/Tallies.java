package org.lamina.operations.feed;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.lamina.engine.query.Cancellation;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/** The rows of one side of a comparison, by period. */
final class Tallies {
    private final Timeline timeline;
    private final int columns;
    private final Long2ObjectMap<Tally> byPeriod = new Long2ObjectOpenHashMap<>();
    private final Tally empty;

    /** With no columns, rows are only counted. */
    Tallies(Timeline timeline, int columns) {
        this.timeline = timeline;
        this.columns = columns;
        this.empty = new Tally(columns);
    }

    /** The stored rows that pass a test, with all their values. */
    static Tallies ofValues(
            Timeline timeline, TableSnapshot table, Predicate<long[]> wanted, Cancellation cancellation) {
        List<String> names = table.table().columnNames();
        int placing = timeline.column().map(names::indexOf).orElse(-1);
        Tallies tallies = new Tallies(timeline, names.size());
        StoredRows rows = new StoredRows(table, names, cancellation);
        table.segments()
                .forEach(segment -> rows.forEach(segment, values -> {
                    if (wanted.test(values)) {
                        tallies.count(placing < 0 ? Timeline.NONE : values[placing], 1, false)
                                .addValues(values);
                    }
                }));
        return tallies;
    }

    /** Counts the rows of a segment whose batch numbers pass a test. The reader gives the timeline's column. */
    void count(StoredRows reader, Segment segment, LongPredicate batches) {
        reader.forEach(segment, values -> {
            if (batches.test(values[values.length - 1])) {
                count(values.length > 1 ? values[0] : Timeline.NONE, 1, false);
            }
        });
    }

    /** Counts rows that have a value in the timeline's column, and returns their period's tally. */
    Tally count(long value, long rows, boolean deleted) {
        long moment = timeline.moment(value);
        long period = timeline.period(moment);
        Tally tally = byPeriod.get(period);
        if (tally == null) {
            tally = new Tally(columns);
            byPeriod.put(period, tally);
        }
        tally.count(moment, rows, deleted);
        return tally;
    }

    Tally get(long period) {
        return byPeriod.getOrDefault(period, empty);
    }

    NavigableSet<Long> periods() {
        return new TreeSet<>(byPeriod.keySet());
    }

    /** Forgets the periods before this one. */
    Tallies from(long first) {
        byPeriod.keySet().removeIf((long period) -> period < first);
        return this;
    }
}
