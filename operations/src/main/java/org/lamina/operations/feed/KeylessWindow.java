package org.lamina.operations.feed;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import org.lamina.loader.rows.RowValue;
import org.lamina.model.expression.ColumnPath;
import org.lamina.operations.run.Change;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** Without a key, the rows of a window replace all that are stored in it. This keeps that from undoing history. */
final class KeylessWindow {
    private KeylessWindow() {}

    /** The span, begun after any stored rows in it that the source has purged. */
    static Span sparingPurged(JdbcFeed feed, Span span, Change change) {
        Snapshot snapshot = change.transaction().snapshot();
        TableSnapshot table = snapshot.table(feed.table().name());
        Axis axis = span.axis();
        RowValue marks =
                RowValue.of(feed.run().services().engine(), snapshot, table.name(), ColumnPath.of(axis.column()));
        List<Segment> segments = table.segments().stream()
                .filter(segment -> mayTouch(span, marks.range(segment)))
                .toList();
        if (segments.isEmpty()) {
            return span;
        }
        Timeline timeline = feed.timeline(snapshot);
        Tallies stored = new Tallies(timeline, 0);
        Long2LongMap lastPositions = new Long2LongOpenHashMap();
        LongSet periodsWithNulls = new LongOpenHashSet();
        StoredRows reader = new StoredRows(
                table,
                List.of(timeline.column().orElseThrow(), axis.column()),
                feed.run().cancellation());
        segments.forEach(segment -> reader.forEach(segment, row -> {
            long position = axis.ofStored(row[1]);
            if (span.contains(position)) {
                long period = timeline.period(timeline.moment(row[0]));
                stored.count(row[0], 1, false);
                lastPositions.put(period, Math.max(position, lastPositions.getOrDefault(period, Axis.START)));
                if (position == StoredValues.NULL) {
                    periodsWithNulls.add(period);
                }
            }
        }));
        NavigableSet<Long> spared = stored.periods();
        NavigableSet<Long> known = feed.knownPurged();
        known.retainAll(spared);
        if (!spared.isEmpty()) {
            Tallies inSource = feed.countInSource(timeline, span.selection());
            spared.removeIf(period -> inSource.get(period).held()
                            >= stored.get(period).rows()
                    && inSource.get(period).earliest() <= stored.get(period).earliest());
        }
        if (!spared.isEmpty()) {
            spared.retainAll(feed.purged(timeline, snapshot));
        }
        spared.addAll(known);
        long first = spared.stream()
                .mapToLong(period -> lastPositions.get((long) period) + 1)
                .reduce(span.first(), Math::max);
        return new Span(axis, first, span.limit(), span.withNulls() && Collections.disjoint(spared, periodsWithNulls));
    }

    private static boolean mayTouch(Span span, Frame marks) {
        // Around a change of the clocks, stored timestamps are not in the order of their instants.
        long slack = span.axis().disorder();
        return (marks.hasNull() && span.withNulls())
                || (marks.hasValues()
                        && span.axis().ofStored(marks.max()) + slack >= span.first()
                        && span.axis().ofStored(marks.min()) - slack < span.limit());
    }
}
