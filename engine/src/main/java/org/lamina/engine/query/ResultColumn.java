package org.lamina.engine.query;

import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;

/** One column of a result. Values are decoded when they are asked for. */
public interface ResultColumn {
    DataType type();

    /** Of the class that the type's kind gives. */
    @Nullable
    Object value(int row);

    boolean isNull(int row);

    /** A number that is not NULL, without boxing it. */
    double doubleValue(int row);

    /**
     * In a column of keys, a number that is equal for two rows of this result exactly when their values are. For any
     * type but text it is the value's stored form.
     */
    long identity(int row);
}
