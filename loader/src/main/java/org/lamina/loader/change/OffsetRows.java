package org.lamina.loader.change;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.lamina.loader.rows.Rows;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/** A view of rows with their amounts negated, or with the amounts that a row and its offset add up to. */
final class OffsetRows implements Rows {
    private final Rows rows;
    private final List<StoredColumn> columns;
    private final BitSet amounts = new BitSet();
    private final boolean netted;

    OffsetRows(Rows rows, List<StoredColumn> columns, Set<String> amountNames, boolean netted) {
        this.rows = rows;
        this.columns = columns;
        this.netted = netted;
        for (int index = 0; index < columns.size(); index++) {
            amounts.set(index, amountNames.contains(columns.get(index).name()));
        }
    }

    @Override
    public int count() {
        return rows.count();
    }

    @Override
    public int width() {
        return rows.width();
    }

    @Override
    public long get(int column, int row) {
        long stored = rows.get(column, row);
        if (!amounts.get(column) || stored == StoredValues.NULL) {
            return stored;
        }
        if (columns.get(column).type().isExact()) {
            return netted ? 0 : -stored;
        }
        return StoredValues.ofDouble(netted ? 0 : -StoredValues.toDouble(stored));
    }
}
