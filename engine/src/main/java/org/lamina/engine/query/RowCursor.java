package org.lamina.engine.query;

import java.util.List;

/** The rows of a {@link RowQuery}, read a batch at a time as the caller asks. One thread at a time may use it. */
public interface RowCursor {
    /** Moves to the next batch and returns its number of rows, or 0 at the end. */
    int nextBatch();

    /** As {@link #nextBatch}, for a caller that is done with the last batch, whose memory may be used again. */
    default int nextBatchInPlace() {
        return nextBatch();
    }

    /** The outputs for the current batch. */
    List<ResultColumn> columns();
}
