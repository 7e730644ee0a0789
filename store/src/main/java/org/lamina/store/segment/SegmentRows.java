package org.lamina.store.segment;

import java.nio.ByteBuffer;
import java.util.Map;
import org.lamina.store.file.StoredValues;

/** The content of a segment to be written, handed over one column at a time. Arrays may be longer than the count. */
public interface SegmentRows {
    int count();

    /** Codes for a coded column, else {@link StoredValues}. The array may be reused for the next call. */
    long[] column(StoredColumn column);

    /** The number of the batch that brought each row. */
    long[] batches();

    /** Further bytes to keep with the segment, for {@link Segment#attachment}. */
    default Map<String, ByteBuffer> attachments() {
        return Map.of();
    }
}
