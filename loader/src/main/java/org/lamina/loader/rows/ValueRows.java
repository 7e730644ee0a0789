package org.lamina.loader.rows;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** Rows that Lamina stored under some model, as values rather than one store's codes. */
public interface ValueRows {
    int count();

    /** The {@link org.lamina.store.file.StoredValues} form of a cell that is not text. */
    long stored(int column, int row);

    @Nullable
    String text(int column, int row);

    long batch(int row);

    static ValueRows of(TableSnapshot table, Rows rows) {
        List<StoredColumn> columns = table.columns();
        List<Dictionary> dictionaries = columns.stream().map(table::dictionary).toList();
        return new ValueRows() {
            @Override
            public int count() {
                return rows.count();
            }

            @Override
            public long stored(int column, int row) {
                long held = rows.get(column, row);
                return columns.get(column).coded() ? dictionaries.get(column).stored((int) held) : held;
            }

            @Override
            public @Nullable String text(int column, int row) {
                return (String) dictionaries.get(column).value((int) rows.get(column, row));
            }

            @Override
            public long batch(int row) {
                return rows.get(columns.size(), row);
            }
        };
    }
}
