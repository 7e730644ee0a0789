package org.lamina.engine.filter;

import org.lamina.store.segment.RowIndex;
import org.lamina.store.segment.Segment;

/**
 * A way to a filter's rows through a segment's index.
 *
 * @param exact whether every row in the buckets passes
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record IndexAccess(Filter filter, RowIndex index, int[] buckets, int rows, boolean exact) {
    /** One bit for each row of the segment. */
    long[] bits(Segment segment) {
        long[] bits = new long[Segment.blocks(segment.rows()) * (Segment.BLOCK_ROWS / Long.SIZE)];
        index.mark(buckets, bits);
        return bits;
    }
}
