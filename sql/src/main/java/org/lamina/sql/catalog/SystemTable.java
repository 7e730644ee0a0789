package org.lamina.sql.catalog;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.model.table.Column;
import org.lamina.model.type.Kind;
import org.lamina.store.snapshot.Snapshot;

/**
 * A small table about the store itself, in the schema {@code system}.
 *
 * @param rows called each time a statement reads the table. Each value is null or of the class that its column's
 *     {@link Kind} gives.
 */
public record SystemTable(String name, List<Column> columns, Function<Snapshot, List<List<@Nullable Object>>> rows) {
    public SystemTable {
        columns = List.copyOf(columns);
    }
}
