package org.lamina.model.mondrian;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the rows of an inline table as a query that the database answers without reading anything. */
final class InlineRows {
    private InlineRows() {}

    static String query(XmlElement table, SourceDatabase database) {
        List<XmlElement> columns = table.children("ColumnDefs").stream()
                .flatMap(all -> all.children("ColumnDef").stream())
                .toList();
        List<XmlElement> rows = table.children("Rows").stream()
                .flatMap(all -> all.children("Row").stream())
                .toList();
        if (rows.isEmpty() || columns.isEmpty()) {
            throw new NotCarried("an inline table has no rows or no columns");
        }
        String from = switch (database.dialect()) {
            case "oracle" -> " FROM dual";
            case "hsqldb", "derby", "db2" -> " FROM (VALUES (0)) one (x)";
            default -> "";
        };
        List<String> selects = new ArrayList<>();
        for (XmlElement row : rows) {
            Map<String, String> values = new HashMap<>();
            row.children("Value").forEach(value -> values.put(value.get("column"), value.text()));
            selects.add(columns.stream()
                    .map(column -> literal(values.get(column.name()), column.get("type"), database.dialect()) + " AS "
                            + database.quote(column.name()))
                    .collect(Collectors.joining(", ", "SELECT ", from)));
        }
        return String.join("\nUNION ALL ", selects);
    }

    private static String literal(@Nullable String value, String type, String dialect) {
        boolean isMysql = dialect.equals("mysql");
        String sqlType = switch (type) {
            case "Numeric", "Integer" -> "INTEGER";
            case "Boolean", "Date", "Timestamp" -> type.toUpperCase(Locale.ROOT);
            default -> "VARCHAR(" + Math.max(1, value == null ? 0 : value.getBytes(UTF_8).length) + ")";
        };
        if (value != null && sqlType.equals("INTEGER")) {
            if (!value.matches("[-+]?[0-9]+(\\.[0-9]*)?")) {
                throw new NotCarried("an inline table has '" + value + "' for a number");
            }
            return value;
        }
        String text =
                value == null ? "NULL" : "'" + (isMysql ? value.replace("\\", "\\\\") : value).replace("'", "''") + "'";
        // Without the cast, some databases pad texts to one length. MySQL does not, and knows none of these casts.
        return isMysql ? text : "CAST(" + text + " AS " + sqlType + ")";
    }
}
