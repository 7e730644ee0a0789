package org.lamina.operations.feed;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Optional;
import org.lamina.model.table.Watermark;
import org.lamina.store.file.StoredValues;

/** Goes once over the watermarks that a run has to read, to find where they end and where to cut them into windows. */
final class Survey {
    private final Watermark settings;
    private final long windowUnits;
    private final long present;
    private final long mark;
    private final LongList cuts = new LongArrayList();
    private long end;
    private long rowsInWindow;

    /** The mark is the stored watermark. The look-back before it does not count towards a window's size. */
    Survey(JdbcFeed feed, Span span, long mark) {
        Axis axis = span.axis();
        this.settings = Watermarks.of(feed.table()).orElseThrow();
        this.windowUnits = axis.units(settings.window());
        this.present = axis.present(feed.run().services().store().clock());
        this.mark = mark;
        this.end = mark;
        feed.run().progress("survey " + feed.table().name(), 0, 0);
        feed.remote().count(feed.session(), span.selection(), Optional.of(axis.column()), (value, deleted, rows) -> {
            long position = value == null ? StoredValues.NULL : axis.position(value);
            if (span.contains(position)) {
                add(position, rows);
            }
        });
    }

    /** The first position of each window after the first. Rows that share a watermark stay together. */
    LongList cuts() {
        return cuts;
    }

    /** The latest watermark that is not in the future, or else the stored one. */
    long end() {
        return end;
    }

    private void add(long position, long rows) {
        if (position <= mark || position > present) {
            return;
        }
        if (rowsInWindow > 0 && position > end && startsWindow(position, rows)) {
            cuts.add(settings.windowInRows() ? position : Math.floorDiv(position, windowUnits) * windowUnits);
            rowsInWindow = 0;
        }
        rowsInWindow += rows;
        end = Math.max(end, position);
    }

    private boolean startsWindow(long position, long rows) {
        return settings.windowInRows()
                ? rowsInWindow + rows > settings.window()
                : Math.floorDiv(position, windowUnits) > Math.floorDiv(end, windowUnits);
    }
}
