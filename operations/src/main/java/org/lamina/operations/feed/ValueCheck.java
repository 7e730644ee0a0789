package org.lamina.operations.feed;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.lamina.loader.jdbc.Selection;
import org.lamina.model.table.Table;
import org.lamina.operations.run.Words;
import org.lamina.store.file.StoredValues;
import org.lamina.store.snapshot.Snapshot;

/**
 * Compares every value of a table with its source database. Rows past the watermark are left out on both sides, with the
 * stored rows that they will replace, so that a source in use does not always differ.
 */
final class ValueCheck {
    private static final int ROWS_BETWEEN_REPORTS = 1 << 16;

    private final JdbcFeed feed;
    private final Table table;
    private final Snapshot snapshot;
    private final Timeline timeline;
    private final int[] key;
    private final Predicate<long[]> isPastWatermark;
    private final LongSet waitingKeys = new LongOpenHashSet();
    private long waiting;
    private long read;

    ValueCheck(JdbcFeed feed, Snapshot snapshot) {
        this.feed = feed;
        this.table = feed.table();
        this.snapshot = snapshot;
        this.timeline = feed.timeline(snapshot);
        this.key = table.key().stream().mapToInt(table.columnNames()::indexOf).toArray();
        this.isPastWatermark = pastWatermark(feed, snapshot);
    }

    Comparison compare() {
        Tallies source = readSource();
        Tallies stored = Tallies.ofValues(
                timeline,
                snapshot.table(table.name()),
                row -> !isPastWatermark.test(row) && (waitingKeys.isEmpty() || !waitingKeys.contains(keyOf(row))),
                feed.run().cancellation());
        Comparison comparison = new Comparison(table, timeline, stored, source, feed.purged(timeline, stored, source));
        if (waiting > 0) {
            comparison.remark(
                    "not compared, being past the watermark: " + Words.count(waiting, "row") + " of the source.");
        }
        return comparison;
    }

    private Tallies readSource() {
        List<ValueCoder> coders = table.columnNames().stream().map(feed::coder).toList();
        int placing = timeline.column().map(table.columnNames()::indexOf).orElse(-1);
        long[] row = new long[coders.size()];
        Tallies tallies = new Tallies(timeline, row.length);
        feed.remote().read(feed.session(), Selection.ALL, (values, deleted) -> {
            if (read++ % ROWS_BETWEEN_REPORTS == 0) {
                feed.run().progress("compare " + table.name(), read, 0);
            }
            for (int column = 0; column < row.length; column++) {
                row[column] = coders.get(column).of(values[column]);
            }
            boolean waits = isPastWatermark.test(row);
            // A row that waits is counted like a deleted one: it is not compared, but shows that its day is not purged.
            Tally tally = tallies.count(placing < 0 ? Timeline.NONE : row[placing], 1, deleted || waits);
            if (waits) {
                noteWaiting(row);
            } else if (!deleted) {
                tally.addValues(row);
            }
        });
        return tallies;
    }

    private void noteWaiting(long[] row) {
        waiting++;
        if (key.length > 0) {
            waitingKeys.add(keyOf(row));
        }
    }

    private long keyOf(long[] row) {
        long hash = 0;
        for (int column : key) {
            hash = Tally.mix(hash, row[column]);
        }
        return hash;
    }

    private static Predicate<long[]> pastWatermark(JdbcFeed feed, Snapshot snapshot) {
        Optional<String> mark = Watermarks.read(feed.run().services().store(), snapshot, feed.table());
        if (mark.isEmpty()) {
            return row -> false;
        }
        Axis axis = new Axis(feed);
        int index = feed.table().columnNames().indexOf(axis.column());
        long last = axis.position(mark.get());
        return row -> row[index] != StoredValues.NULL && axis.ofStored(row[index]) > last;
    }
}
