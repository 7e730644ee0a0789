package org.lamina.operations.feed;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lamina.operations.run.Change;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * Catches what a watermark cannot show, such as a row that was physically deleted. It compares the row counts of the
 * latest days with the source's, and reads again those that differ.
 */
final class Reconciliation {
    private final JdbcFeed feed;
    private final int days;
    private final boolean coversRowsRead;
    private final List<String> heldBefore;
    private long earliestRead = Long.MAX_VALUE;

    /**
     * Prepares to compare so many of the latest days that have rows.
     *
     * @param coversRowsRead to go back as far as any row that the run reads. Without a key, such a row may be the update
     *     of an old one, which would stay beside it.
     */
    Reconciliation(JdbcFeed feed, int days, boolean coversRowsRead) {
        this.feed = feed;
        this.days = days;
        this.heldBefore = feed.run()
                .services()
                .latest(snapshot -> snapshot.table(feed.table().name()).held().stream()
                        .map(Segment::id)
                        .toList());
        this.coversRowsRead = coversRowsRead;
    }

    /** To be shown each row that a window reads. */
    Consumer<@Nullable Object[]> observer(Change change) {
        if (!coversRowsRead) {
            return row -> {};
        }
        Timeline timeline = feed.timeline(change.transaction().snapshot());
        ToLongFunction<@Nullable Object[]> periodOf = feed.periodOfRow(timeline);
        return row -> {
            long period = periodOf.applyAsLong(row);
            if (timeline.archivedMonth(period).isEmpty()) {
                earliestRead = Math.min(earliestRead, dated(period));
            }
        };
    }

    void stage(Change change) {
        Snapshot snapshot = change.transaction().snapshot();
        Timeline timeline = feed.timeline(snapshot);
        Tallies stored = new Tallies(timeline, 0);
        long first = countLatest(snapshot.table(feed.table().name()), timeline, stored);
        Tallies inSource = feed.countInSource(timeline, timeline.selection(first, Long.MAX_VALUE))
                .from(first);
        boolean nonePurged = Purge.isRuledOut(stored.from(first), inSource)
                && feed.knownPurged().ceiling(first) == null;
        NavigableSet<Long> purged = nonePurged
                ? new TreeSet<>()
                : new TreeSet<>(feed.notePurged(timeline, change.transaction()).tailSet(first, true));
        Comparison counts = new Comparison(feed.table(), timeline, stored, inSource, purged);
        counts.remarks().forEach(change::warn);
        if (counts.differs()) {
            feed.repair(counts, change);
            change.report(feed.table().name() + ": the source counts the rows " + timeline.describe(counts.differing())
                    + " differently, so they were read again.");
        }
        withdrawOldCopies(timeline, change);
    }

    /** A row that has just been held may be the update of an archived one, which only all of its month can show. */
    private void withdrawOldCopies(Timeline timeline, Change change) {
        change.transaction().snapshot().table(feed.table().name()).held().stream()
                .filter(segment -> coversRowsRead && !heldBefore.contains(segment.id()))
                .flatMap(segment -> segment.month().stream())
                .distinct()
                .forEach(month -> feed.replace(timeline, Comparison.Stretch.of(month), change));
    }

    /** Counts segments from the latest back, only as far as needed, and returns the first period to compare. */
    private long countLatest(TableSnapshot table, Timeline timeline, Tallies stored) {
        NavigableMap<Long, List<Segment>> byLastPeriod = table.segments().stream()
                .collect(Collectors.groupingBy(timeline::lastPeriod, TreeMap::new, Collectors.toList()));
        StoredRows reader = new StoredRows(
                table, timeline.column().stream().toList(), feed.run().cancellation());
        long present = timeline.present(feed.run().services().store().clock());
        long first = Timeline.NONE;
        for (Map.Entry<Long, List<Segment>> next : byLastPeriod.descendingMap().entrySet()) {
            if (next.getKey() < first) {
                break;
            }
            next.getValue().forEach(segment -> stored.count(reader, segment, batch -> true));
            long recent = stored.periods().headSet(present, true).descendingSet().stream()
                    .skip(days - 1L)
                    .findFirst()
                    .orElse(Timeline.NONE);
            first = Math.min(recent, earliestRead);
        }
        return first;
    }

    /** A row with no period is no reason to compare all of history. */
    private static long dated(long period) {
        return period == Timeline.NONE ? Long.MAX_VALUE : period;
    }
}
