package org.lamina.operations.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.loader.value.Converter;
import org.lamina.loader.value.UnfitValueException;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Column;
import org.lamina.model.type.Values;
import org.lamina.store.file.StoredValues;

/** Turns a column's values into longs that are equal for equal values: as they are stored, or a hash of a text. */
final class ValueCoder {
    private final Column column;
    private final @Nullable Converter converter;
    private final String origin;

    /** The origin names where the values come from, for a message. */
    ValueCoder(Column column, ZoneId zone, String origin) {
        this.column = column;
        this.converter = column.type().isText() ? null : Converter.to(column.type(), zone);
        this.origin = origin;
    }

    long of(@Nullable Object value) {
        if (value == null) {
            return StoredValues.NULL;
        }
        if (converter == null) {
            return ofText(Values.toText(value).getBytes(UTF_8));
        }
        try {
            return converter.of(value);
        } catch (UnfitValueException e) {
            throw new LaminaException(
                    ErrorCode.BAD_INPUT,
                    origin + ", column " + column.name() + ": '" + Values.toText(value) + "' " + e.getMessage() + ".",
                    e);
        }
    }

    /** The value of a stored one, as the end of a range; empty if it lies beyond all that the column can hold. */
    Optional<Object> bound(long stored) {
        if (stored == StoredValues.NULL || stored == Long.MAX_VALUE) {
            return Optional.empty();
        }
        try {
            Object value = requireNonNull(StoredValues.decode(stored, column.type()));
            return requireNonNull(converter).of(value) == stored ? Optional.of(value) : Optional.empty();
        } catch (UnfitValueException | DateTimeException beyond) {
            return Optional.empty();
        }
    }

    static long ofText(byte[] utf8) {
        return Hashing.farmHashFingerprint64().hashBytes(utf8).asLong();
    }
}
