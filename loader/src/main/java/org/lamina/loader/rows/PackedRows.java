package org.lamina.loader.rows;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.lamina.store.file.NumberColumn;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;

/** Rows in a file. A column is opened when it is first read. */
public final class PackedRows implements Rows {
    private final int count;
    private final IntFunction<NumberColumn> open;
    // Threads may race to fill a place: a column is immutable, and either one will do.
    private final @Nullable NumberColumn[] opened;

    PackedRows(int count, int width, IntFunction<NumberColumn> open) {
        this.count = count;
        this.open = open;
        this.opened = new NumberColumn[width];
    }

    public static Rows of(Segment segment, List<StoredColumn> columns) {
        return new PackedRows(
                segment.rows(),
                columns.size() + 1,
                column -> column < columns.size() ? segment.column(columns.get(column)) : segment.batches());
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public int width() {
        return opened.length;
    }

    @Override
    public long get(int column, int row) {
        return column(column).get(row);
    }

    @Override
    public void read(int column, int from, int count, long[] out) {
        column(column).read(from, count, out);
    }

    private NumberColumn column(int index) {
        NumberColumn column = opened[index];
        if (column == null) {
            column = open.apply(index);
            opened[index] = column;
        }
        return column;
    }
}
