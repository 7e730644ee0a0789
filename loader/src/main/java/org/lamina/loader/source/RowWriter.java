package org.lamina.loader.source;

import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Takes rows from one thread. Between {@link #beginRow} and {@link #endRow}, set each of {@link RowSink#columns} once,
 * by its index. A value that does not fit fails the load, naming the row, the column and the value.
 */
public interface RowWriter {
    /** Starts a row. The position is for {@link RowSource#locate}. */
    void beginRow(long position);

    void setNull(int column);

    /**
     * Sets a column from any {@link Number}, a {@link Boolean}, a {@link String}, a {@link LocalDate}, a {@link
     * LocalDateTime} in the model's zone, an {@link Instant} or an {@link java.time.OffsetDateTime}, if nothing is lost.
     */
    void set(int column, @Nullable Object value);

    /** As {@link #set}, without boxing. */
    void setLong(int column, long value);

    /** Makes the row delete its key. In a table with no key, the row is left out. */
    void markDeleted();

    void endRow();

    /** Writes whole rows at once, as if each cell were set as a string. */
    void write(TextCells cells);
}
