package org.lamina.engine.expression;

import org.jspecify.annotations.Nullable;
import org.lamina.store.file.StoredValues;

/** Turns the longs that an {@link Evaluator} gives into values. */
@FunctionalInterface
public interface Decoder {
    /** The value of a long that is not NULL. */
    Object decode(long stored);

    default @Nullable Object decodeNullable(long stored) {
        return stored == StoredValues.NULL ? null : decode(stored);
    }
}
