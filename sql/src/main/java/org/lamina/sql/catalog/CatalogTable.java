package org.lamina.sql.catalog;

import java.util.List;
import org.lamina.model.table.Column;
import org.lamina.model.table.Table;

/** Something that a statement can read from. */
public record CatalogTable(String schema, String name, List<Column> columns, Origin origin) {
    public CatalogTable {
        columns = List.copyOf(columns);
    }

    /** The columns of its primary key, if it has one. */
    public List<String> key() {
        return origin instanceof Stored stored ? stored.table().key() : List.of();
    }

    /** Where the rows come from. */
    public sealed interface Origin {}

    public record Stored(Table table) implements Origin {}

    /** The flat view of a cube. */
    public record View() implements Origin {}

    public record Supplied(SystemTable table) implements Origin {}
}
