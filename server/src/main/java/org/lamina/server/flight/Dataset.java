package org.lamina.server.flight;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.RowCursor;

/** The answer to a command: its schema, and the means to compute its rows. */
record Dataset(Schema schema, Supplier<Source> source) {
    /** Values in the order of the schema's fields. */
    @FunctionalInterface
    interface Source {
        /** The next row, or null after the last. */
        @Nullable
        List<@Nullable Object> next();

        /** The same rows as the engine's columns, if they can be had so. */
        default Optional<RowCursor> batches() {
            return Optional.empty();
        }
    }

    static Dataset of(Schema schema, List<List<@Nullable Object>> rows) {
        return new Dataset(schema, () -> {
            Iterator<List<@Nullable Object>> each = rows.iterator();
            return () -> each.hasNext() ? each.next() : null;
        });
    }
}
