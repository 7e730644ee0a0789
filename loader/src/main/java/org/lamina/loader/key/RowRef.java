package org.lamina.loader.key;

import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Rows;

/** One row of a run. */
public record RowRef(MarkedRows run, int row) {
    public Rows rows() {
        return run.rows();
    }

    public void mark() {
        run.mark(row);
    }

    public void restate() {
        run.restate(row);
    }

    public boolean isMarked() {
        return run.isMarked(row);
    }

    public boolean matches(RowKey key, RowRef other) {
        return key.matches(rows(), row, other.rows(), other.row());
    }
}
