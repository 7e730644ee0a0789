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
