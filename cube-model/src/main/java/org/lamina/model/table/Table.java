package org.lamina.model.table;

import java.util.List;
import java.util.Optional;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.lamina.model.expression.ColumnPath;

/**
 * A stored table. Any table can be a cube's facts, the target of a reference, or both.
 *
 * @param key the columns that identify a row; empty when rows have no identity
 * @param partition the date or timestamp whose month a row is stored in
 */
public record Table(
        String name,
        List<Column> columns,
        List<String> key,
        List<Reference> references,
        Optional<ColumnPath> partition,
        Optional<Feed> feed,
        Optional<Retention> retention) {
    public Table {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
        references = List.copyOf(references);
    }

    /** A table with no partition and no source. */
    public Table(String name, List<Column> columns, List<String> key, List<Reference> references) {
        this(name, columns, key, references, Optional.empty(), Optional.empty(), Optional.empty());
    }

    public Optional<Column> findColumn(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }

    public Column column(String columnName) {
        return findColumn(columnName)
                .orElseThrow(() -> new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        "Table " + name + " has no column '" + columnName + "'."
                                + Suggestions.didYouMean(columnName, columnNames())));
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    public Optional<Reference> reference(String columnName) {
        return references.stream()
                .filter(reference -> reference.column().equals(columnName))
                .findFirst();
    }
}
