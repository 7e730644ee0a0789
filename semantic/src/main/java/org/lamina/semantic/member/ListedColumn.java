package org.lamina.semantic.member;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;

/** A column of values that were computed here, and not by the engine. */
public record ListedColumn(DataType type, List<@Nullable Object> values) implements ResultColumn {
    @Override
    public @Nullable Object value(int row) {
        return values.get(row);
    }

    @Override
    public boolean isNull(int row) {
        return values.get(row) == null;
    }

    @Override
    public double doubleValue(int row) {
        return ((Number) requireNonNull(values.get(row))).doubleValue();
    }

    /** Each row's text counts as another. */
    @Override
    public long identity(int row) {
        return type.isText() ? row : StoredValues.encode(values.get(row), type);
    }
}
