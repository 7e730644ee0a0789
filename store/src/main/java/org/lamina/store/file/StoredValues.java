package org.lamina.store.file;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;

/**
 * Every stored value but text is one long, whose order is the value's order: a boolean is 0 or 1, a decimal is
 * unscaled, a date counts days from 1970, and a double has its bits rearranged.
 *
 * <p>A timestamp is twice its wall-clock microseconds, plus one in the second pass through an hour that the clocks
 * repeat. Queries drop that bit; it keeps two such instants apart as keys.
 */
public final class StoredValues {
    /** Sorts first. The one long that no bigint or decimal can use. */
    public static final long NULL = Long.MIN_VALUE;

    public static final long TIMESTAMP_UNITS_PER_SECOND = 2_000_000;
    public static final long TIMESTAMP_UNITS_PER_DAY = TIMESTAMP_UNITS_PER_SECOND * 86_400;

    private StoredValues() {}

    /**
     * Encodes a value of the class that the type's kind gives.
     *
     * @throws ArithmeticException if it cannot be stored without loss
     */
    public static long encode(@Nullable Object value, DataType type) {
        if (value == null) {
            return NULL;
        }
        long stored = switch (type.kind()) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case INTEGER, BIGINT -> (Long) value;
            case DECIMAL -> ((BigDecimal) value).movePointRight(type.scale()).longValueExact();
            case DOUBLE -> ofDouble((Double) value);
            case DATE -> ((LocalDate) value).toEpochDay();
            case TIMESTAMP -> ofTimestamp((LocalDateTime) value);
            case TEXT -> throw new IllegalArgumentException("Text is stored through a dictionary");
        };
        return notNull(stored);
    }

    public static @Nullable Object decode(long stored, DataType type) {
        if (stored == NULL) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> stored != 0;
            case INTEGER, BIGINT -> stored;
            case DECIMAL -> BigDecimal.valueOf(stored, type.scale());
            case DOUBLE -> toDouble(stored);
            case DATE -> LocalDate.ofEpochDay(stored);
            case TIMESTAMP -> toTimestamp(stored);
            case TEXT -> throw new IllegalArgumentException("Text is stored through a dictionary");
        };
    }

    /** Guards a computed number against being taken for NULL. */
    public static long notNull(long number) {
        if (number == NULL) {
            throw new ArithmeticException("long overflow");
        }
        return number;
    }

    public static long ofDouble(double value) {
        // Adding zero turns -0.0 into 0.0, which SQL holds equal.
        return flipNegative(Double.doubleToLongBits(value + 0.0));
    }

    public static double toDouble(long stored) {
        return Double.longBitsToDouble(flipNegative(stored));
    }

    /** The double nearest to an exact number. */
    public static double toDouble(long unscaled, int scale) {
        // Up to 2^53 both sides of the division are exact, so it rounds once.
        return Math.abs(unscaled) < 1L << 53
                ? (double) unscaled / (double) LongMath.pow(10, scale)
                : BigDecimal.valueOf(unscaled, scale).doubleValue();
    }

    /** Digits past the microsecond are dropped. */
    public static long ofTimestamp(LocalDateTime wallClock) {
        return Math.multiplyExact(wallClock.toEpochSecond(ZoneOffset.UTC), TIMESTAMP_UNITS_PER_SECOND)
                + wallClock.getLong(ChronoField.MICRO_OF_SECOND) * 2;
    }

    public static long ofInstant(Instant instant, ZoneId zone) {
        ZonedDateTime local = instant.atZone(zone);
        return ofTimestamp(local.toLocalDateTime()) + (local.equals(local.withEarlierOffsetAtOverlap()) ? 0 : 1);
    }

    public static Instant toInstant(long timestamp, ZoneId zone) {
        ZonedDateTime local = toTimestamp(timestamp).atZone(zone);
        return ((timestamp & 1) == 0 ? local : local.withLaterOffsetAtOverlap()).toInstant();
    }

    public static LocalDateTime toTimestamp(long stored) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(stored, TIMESTAMP_UNITS_PER_SECOND),
                (int) (Math.floorMod(stored, TIMESTAMP_UNITS_PER_SECOND) / 2 * 1000),
                ZoneOffset.UTC);
    }

    /** The stored date of a stored timestamp. */
    public static long dayOf(long timestamp) {
        return timestamp == NULL ? NULL : Math.floorDiv(timestamp, TIMESTAMP_UNITS_PER_DAY);
    }

    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }
}
