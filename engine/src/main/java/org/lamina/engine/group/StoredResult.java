package org.lamina.engine.group;

import static java.util.Objects.requireNonNull;

import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.expression.Decoder;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.file.StoredValues;

/** A result column of stored longs. */
public record StoredResult(DataType type, IntToLongFunction stored, Decoder decoder) implements ResultColumn {
    private static final class InArray implements IntToLongFunction {
        private final long[] values;

        InArray(long[] values) {
            this.values = values;
        }

        @Override
        public long applyAsLong(int row) {
            return values[row];
        }
    }

    public StoredResult(DataType type, long[] values, Decoder decoder) {
        this(type, new InArray(values), decoder);
    }

    /** Copies the stored longs of some rows to the start of an array. */
    public void read(int from, int count, long[] out) {
        if (stored instanceof InArray array) {
            System.arraycopy(array.values, from, out, 0, count);
            return;
        }
        for (int row = 0; row < count; row++) {
            out[row] = stored.applyAsLong(from + row);
        }
    }

    /** For any type but text. */
    static StoredResult of(DataType type, IntToLongFunction stored) {
        return new StoredResult(type, stored, value -> requireNonNull(StoredValues.decode(value, type)));
    }

    @Override
    public @Nullable Object value(int row) {
        return decoder.decodeNullable(stored.applyAsLong(row));
    }

    @Override
    public boolean isNull(int row) {
        return stored.applyAsLong(row) == StoredValues.NULL;
    }

    @Override
    public double doubleValue(int row) {
        long value = stored.applyAsLong(row);
        return type.kind() == Kind.DOUBLE ? StoredValues.toDouble(value) : StoredValues.toDouble(value, type.scale());
    }

    @Override
    public long identity(int row) {
        return stored.applyAsLong(row);
    }
}
