package org.lamina.loader.rows;

/** Rows on the heap. */
public final class ArrayRows implements Rows {
    private final long[][] columns;
    private final int count;

    public ArrayRows(long[][] columns, int count) {
        this.columns = columns;
        this.count = count;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public int width() {
        return columns.length;
    }

    @Override
    public long get(int column, int row) {
        return columns[column][row];
    }

    @Override
    public void read(int column, int from, int count, long[] out) {
        System.arraycopy(columns[column], from, out, 0, count);
    }
}
