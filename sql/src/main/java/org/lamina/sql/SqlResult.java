package org.lamina.sql;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.RowCursor;
import org.lamina.model.table.Column;
import org.lamina.model.type.Kind;

/** A statement's rows, computed as they are read. Keep the snapshot pinned until it is closed. */
public interface SqlResult extends AutoCloseable {
    List<Column> columns();

    /** The next row, or null after the last. Each value is null or of the class that its column's {@link Kind} gives. */
    @Nullable
    List<@Nullable Object> next();

    /**
     * The same rows as the engine's columns, unboxed, if nothing is computed from them afterwards. Read a result through
     * this or through {@link #next}, never both.
     */
    default Optional<RowCursor> batches() {
        return Optional.empty();
    }

    @Override
    void close();
}
