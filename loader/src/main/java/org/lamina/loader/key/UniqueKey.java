package org.lamina.loader.key;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.model.Model;
import org.lamina.model.table.Table;
import org.lamina.model.type.Values;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** Columns that no two rows of a table may share: its key, or a column that a reference points at. NULL is exempt. */
public record UniqueKey(List<StoredColumn> columns, RowKey rowKey) {
    /** The table's key first, if it has one. */
    public static List<UniqueKey> allOf(TableWork work) {
        return namesOf(work.model(), work.table()).stream()
                .map(names -> {
                    int[] indexes = names.stream()
                            .mapToInt(work.table().columnNames()::indexOf)
                            .toArray();
                    return new UniqueKey(
                            IntStream.of(indexes).mapToObj(work.columns()::get).toList(), new RowKey(indexes));
                })
                .toList();
    }

    /** The column names of each of {@link #allOf}. */
    public static List<List<String>> namesOf(Model model, Table table) {
        return Stream.concat(
                        Stream.of(table.key()),
                        model.tables().referencedColumns(table).stream().map(List::of))
                .filter(names -> !names.isEmpty())
                .distinct()
                .toList();
    }

    /** Such as {@code order_id = 7, line = 2}. */
    public String describe(TableSnapshot table, Rows rows, int row) {
        StringJoiner text = new StringJoiner(", ");
        for (StoredColumn column : columns) {
            Object value =
                    requireNonNull(table.decode(column, rows.get(table.columns().indexOf(column), row)));
            text.add(column.name() + " = " + (value instanceof String ? "'" + value + "'" : Values.toText(value)));
        }
        return text.toString();
    }

    /** Only a key of one column can be NULL, so the first column tells. */
    int leadingColumn() {
        return rowKey.columns()[0];
    }

    long storedNull() {
        return columns.get(0).storedNull();
    }
}
