package org.lamina.loader.rows;

import org.lamina.store.segment.Segment;

/**
 * A run of at most {@link Segment#MAX_ROWS} rows, holding what a segment would. The rows of a table have its columns in
 * order and then the batch number; rows that are being loaded also have their origin after that.
 */
public interface Rows {
    int count();

    /** The number of columns. */
    int width();

    long get(int column, int row);

    /** Copies values to the start of an array. */
    default void read(int column, int from, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = get(column, from + i);
        }
    }

    default long[] readAll(int column) {
        long[] values = new long[count()];
        read(column, 0, values.length, values);
        return values;
    }

    /** A view of some rows, in the given order. */
    default Rows select(int[] rows) {
        Rows all = this;
        return new Rows() {
            @Override
            public int count() {
                return rows.length;
            }

            @Override
            public int width() {
                return all.width();
            }

            @Override
            public long get(int column, int row) {
                return all.get(column, rows[row]);
            }
        };
    }
}
