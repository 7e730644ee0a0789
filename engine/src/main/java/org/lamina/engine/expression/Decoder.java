package org.lamina.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.lamina.store.file.StoredValues;

/** Turns the longs that an {@link Evaluator} gives into values. */
@FunctionalInterface
public interface Decoder {
    /** The value of a long that is not NULL. */
    Object decode(long stored);

    /** The bytes of a text that is not NULL. */
    default byte[] utf8(long stored) {
        return ((String) decode(stored)).getBytes(UTF_8);
    }

    default @Nullable Object decodeNullable(long stored) {
        return stored == StoredValues.NULL ? null : decode(stored);
    }
}
