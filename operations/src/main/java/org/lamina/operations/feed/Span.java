package org.lamina.operations.feed;

import org.lamina.loader.jdbc.Selection;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadMode.Bound;
import org.lamina.store.file.StoredValues;

/**
 * The rows whose watermark lies in a range of positions.
 *
 * @param limit the first position after the range
 * @param withNulls whether the rows that have no watermark belong to it
 */
record Span(Axis axis, long first, long limit, boolean withNulls) {
    /** Takes a position, or {@link StoredValues#NULL}. */
    boolean contains(long position) {
        return position == StoredValues.NULL ? withNulls : position >= first && (position < limit || limit == Axis.END);
    }

    Selection selection() {
        return Selection.range(axis.column(), axis.value(first), axis.value(limit), withNulls);
    }

    LoadMode replacing() {
        return new LoadMode.ReplaceRange(
                axis.column(),
                axis.value(first).map(value -> new Bound(value, true)),
                axis.value(limit).map(value -> new Bound(value, false)),
                withNulls);
    }
}
