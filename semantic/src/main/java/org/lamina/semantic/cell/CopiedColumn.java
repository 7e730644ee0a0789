package org.lamina.semantic.cell;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;
import org.lamina.semantic.member.ListedColumn;

/** A column's values on the heap. Numbers are also kept unboxed, since reading the boxes misses the processor's cache. */
final class CopiedColumn implements ResultColumn {
    private final ListedColumn listed;
    private final double[] numbers;

    CopiedColumn(ResultColumn column, int size) {
        List<@Nullable Object> values = new ArrayList<>(size);
        numbers = new double[size];
        for (int row = 0; row < size; row++) {
            Object value = column.value(row);
            values.add(value);
            if (value instanceof Number number) {
                numbers[row] = number.doubleValue();
            }
        }
        listed = new ListedColumn(column.type(), values);
    }

    @Override
    public DataType type() {
        return listed.type();
    }

    @Override
    public @Nullable Object value(int row) {
        return listed.value(row);
    }

    @Override
    public boolean isNull(int row) {
        return listed.isNull(row);
    }

    @Override
    public double doubleValue(int row) {
        return numbers[row];
    }

    @Override
    public long identity(int row) {
        return listed.identity(row);
    }
}
