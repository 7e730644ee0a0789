package org.lamina.engine.lookup;

import java.util.Optional;
import org.lamina.engine.expression.ColumnSource;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.expression.SegmentSource;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expression.Call;
import org.lamina.model.expression.Expression.ColumnValue;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.Kind;
import org.lamina.store.file.Frame;
import org.lamina.store.file.NumberColumn;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/**
 * The few values that a column can hold, as positions in an array: 0 is NULL, and the others are codes, or consecutive
 * numbers, or for a timestamp consecutive days. What reads only that column can be computed once per position.
 *
 * @param origin lies just below the first number or day; 0 for codes
 * @param size the number of positions
 */
public record Domain(StoredColumn column, long origin, int size) implements ColumnSource {
    /** Testing this many positions costs little beside reading a block. */
    public static final int MOST_TESTED_POSITIONS = 400;

    /** About 700 years of days. A wider range is mostly values that no row has. */
    private static final int MOST_NUMBERS = 1 << 18;

    static Optional<Domain> spanning(StoredColumn column, Frame frame) {
        if (!frame.hasValues()) {
            return Optional.of(new Domain(column, 0, 1));
        }
        long first = isByDay(column) ? StoredValues.dayOf(frame.min()) : frame.min();
        long last = isByDay(column) ? StoredValues.dayOf(frame.max()) : frame.max();
        boolean narrow = column.type().kind() != Kind.DOUBLE && Long.compareUnsigned(last - first, MOST_NUMBERS) < 0;
        return narrow ? Optional.of(new Domain(column, first - 1, (int) (last - first) + 2)) : Optional.empty();
    }

    /** Whether an expression of this column alone has one value at each position. */
    public boolean resolves(Expression expression) {
        if (!isByDay(column) || (expression instanceof Call call && isDateOfColumn(call))) {
            return true;
        }
        return !(expression instanceof ColumnValue)
                && expression.operands().stream().allMatch(this::resolves);
    }

    public int positionOf(long stored) {
        if (stored == StoredValues.NULL) {
            return 0;
        }
        return (int) ((isByDay(column) ? StoredValues.dayOf(stored) : stored) - origin);
    }

    public long storedAt(int position) {
        if (position == 0) {
            return column.storedNull();
        }
        return (origin + position) * (isByDay(column) ? StoredValues.TIMESTAMP_UNITS_PER_DAY : 1);
    }

    /** Whether {@link NumberColumn} can give the positions itself. */
    public boolean isLinear() {
        return !isByDay(column);
    }

    /** The position of each row of a segment. The scratch array is overwritten. */
    public void readPositions(Rows rows, int[] out, long[] scratch) {
        NumberColumn values = SegmentSource.of(rows).column(column);
        if (isLinear()) {
            rows.readPositions(values, origin, out);
            return;
        }
        rows.read(values, scratch);
        for (int i = 0; i < rows.count(); i++) {
            out[i] = positionOf(scratch[i]);
        }
    }

    /** As a source, a domain has one row per position. */
    @Override
    public void read(StoredColumn unused, Rows rows, long[] out) {
        for (int i = 0; i < rows.count(); i++) {
            out[i] = storedAt(rows.row(i));
        }
    }

    private static boolean isDateOfColumn(Call call) {
        return call.operator() == Operator.CAST
                && call.type().kind() == Kind.DATE
                && call.operands().get(0) instanceof ColumnValue;
    }

    private static boolean isByDay(StoredColumn column) {
        return !column.coded() && column.type().kind() == Kind.TIMESTAMP;
    }
}
