package org.lamina.engine.expression;

import org.lamina.store.segment.StoredColumn;

/** Where an expression finds the columns of its table. */
public interface ColumnSource {
    /** Writes what segments hold (codes for a coded column) for each of the rows. */
    void read(StoredColumn column, Rows rows, long[] out);
}
