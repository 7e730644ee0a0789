package org.lamina.engine.expression;

import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;

/** The columns of a segment of rows or of an aggregate. */
public record SegmentSource(Segment segment) implements ColumnSource {
    /** The segment that a scan's rows come from. */
    public static Segment of(Rows rows) {
        return ((SegmentSource) rows.source()).segment();
    }

    @Override
    public void read(StoredColumn column, Rows rows, long[] out) {
        rows.read(segment.column(column), out);
    }
}
