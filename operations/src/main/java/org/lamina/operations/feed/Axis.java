package org.lamina.operations.feed;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Optional;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Watermark;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.model.type.Values;
import org.lamina.store.file.StoredValues;

/**
 * Gives each value of a watermark column a position, with no gaps between neighbours: a microsecond, a day or the last
 * digit of a number. Where the source holds instants, so do the positions, and they run on when clocks go back.
 */
final class Axis {
    /** Before every value. */
    static final long START = Long.MIN_VALUE;
    /** After every value. */
    static final long END = Long.MAX_VALUE;

    private static final long MICROS_PER_SECOND = 1_000_000;

    private final String column;
    private final DataType type;
    private final ZoneId zone;
    private final boolean zoned;
    private final ValueCoder coder;

    Axis(JdbcFeed feed) {
        this.column = Watermarks.of(feed.table()).orElseThrow().column();
        this.type = feed.table().column(column).type();
        this.zone = feed.zone();
        this.zoned = type.kind() == Kind.TIMESTAMP && feed.remote().isZoned(column);
        this.coder = feed.coder(column);
        if (!feed.remote().hasRanges(column)) {
            throw new LaminaException(
                    ErrorCode.INVALID_MODEL,
                    "The watermark " + column + " is " + type + " in the model, but not in "
                            + feed.remote().name()
                            + ", which would order it differently. Cast it in a query, or choose another column.");
        }
    }

    String column() {
        return column;
    }

    boolean isTemporal() {
        return type.isTemporal();
    }

    /** Of a value or its text. */
    long position(Object value) {
        return ofStored(coder.of(value));
    }

    long ofStored(long stored) {
        if (type.kind() != Kind.TIMESTAMP || stored == StoredValues.NULL) {
            return stored;
        }
        if (!zoned) {
            return stored >> 1;
        }
        Instant instant = StoredValues.toInstant(stored, zone);
        return instant.getEpochSecond() * MICROS_PER_SECOND + instant.getLong(ChronoField.MICRO_OF_SECOND);
    }

    /** The position that a value of another table's watermark falls on. */
    long floor(Object value) {
        if (value instanceof Number) {
            BigDecimal units = new BigDecimal(value.toString())
                    .movePointRight(type.scale())
                    .setScale(0, RoundingMode.FLOOR);
            return units.max(BigDecimal.valueOf(START))
                    .min(BigDecimal.valueOf(END))
                    .longValue();
        }
        if (type.kind() == Kind.TIMESTAMP) {
            return position(value);
        }
        return (value instanceof OffsetDateTime instant
                        ? LocalDate.ofInstant(instant.toInstant(), zone)
                        : LocalDate.from((Temporal) value))
                .toEpochDay();
    }

    /** How far the order of stored values may differ from that of their positions. */
    long disorder() {
        return zoned ? units(Duration.ofDays(1).toSeconds()) : 0;
    }

    /** The last position that time has reached. */
    long present(Clock clock) {
        return isTemporal() ? floor(OffsetDateTime.now(clock)) : END;
    }

    /** The positions in a distance that {@link Watermark} gives. */
    long units(long distance) {
        return LongMath.saturatedMultiply(
                distance, type.kind() == Kind.TIMESTAMP ? MICROS_PER_SECOND : LongMath.pow(10, type.scale()));
    }

    /** Empty beyond the values that the column can hold. */
    Optional<Object> value(long position) {
        Optional<Object> value =
                coder.bound(type.kind() == Kind.TIMESTAMP ? LongMath.saturatedMultiply(position, 2) : position);
        return zoned
                ? value.map(utc -> ((LocalDateTime) utc)
                        .toInstant(ZoneOffset.UTC)
                        .atZone(zone)
                        .toOffsetDateTime())
                : value;
    }

    /** What {@link #position} reads back. */
    String text(long position) {
        Object value = value(position).orElseThrow();
        return value instanceof OffsetDateTime instant
                ? Values.toText(instant.toLocalDateTime()) + instant.getOffset()
                : Values.toText(value);
    }
}
