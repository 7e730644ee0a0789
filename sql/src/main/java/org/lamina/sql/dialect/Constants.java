package org.lamina.sql.dialect;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expressions;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/** Java's values and Calcite's literals as the values that Lamina computes with. */
public final class Constants {
    private static final int MICROS_PER_MILLI = 1000;

    private Constants() {}

    /** A caller's value as one of the classes that {@link Kind} names. */
    public static Object normalised(Object value) {
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        if (value instanceof Float single) {
            return Double.valueOf(single.toString());
        }
        if (value instanceof BigInteger whole) {
            return normalised(new BigDecimal(whole));
        }
        if (value instanceof BigDecimal given) {
            BigDecimal decimal = given.scale() > DataType.MAX_SCALE ? given.stripTrailingZeros() : given;
            if (decimal.scale() > DataType.MAX_SCALE
                    || decimal.precision() - (long) Math.min(0, decimal.scale()) > DataType.MAX_PRECISION) {
                return decimal.doubleValue();
            }
            return decimal.setScale(Math.max(0, decimal.scale()), RoundingMode.UNNECESSARY);
        }
        return value instanceof LocalDateTime timestamp ? timestamp.truncatedTo(ChronoUnit.MICROS) : value;
    }

    /** The widest type of a normalised value's kind and scale. */
    public static DataType typeOf(Object value) {
        if (value instanceof BigDecimal decimal) {
            return SqlTypes.wideDecimal(decimal.scale());
        }
        try {
            return Expressions.literal(value).type();
        } catch (IllegalArgumentException e) {
            throw new LaminaException(
                    ErrorCode.INVALID_QUERY,
                    "A parameter cannot be a " + value.getClass().getSimpleName() + ".",
                    e);
        }
    }

    /** An interval is its months or its microseconds. A number still has to be converted to the literal's type. */
    public static @Nullable Object valueOf(RexLiteral literal) {
        if (literal.isNull()) {
            return null;
        }
        if (SqlTypeUtil.isInterval(literal.getType())) {
            long count = requireNonNull(literal.getValueAs(Long.class));
            if (Math.abs(count) > Long.MAX_VALUE / MICROS_PER_MILLI) {
                throw new LaminaException(ErrorCode.INVALID_QUERY, "An interval cannot be longer than 290,000 years.");
            }
            return literal.getTypeName().isYearMonth() ? count : count * MICROS_PER_MILLI;
        }
        return switch (literal.getTypeName()) {
            case CHAR, VARCHAR -> literal.getValueAs(String.class);
            case DATE -> LocalDate.parse(String.valueOf(literal.getValueAs(DateString.class)));
            case TIME -> LocalTime.parse(String.valueOf(literal.getValueAs(TimeString.class)));
            case TIMESTAMP ->
                normalised(LocalDateTime.parse(String.valueOf(literal.getValueAs(TimestampString.class))
                        .replace(' ', 'T')));
            default -> literal.getValue();
        };
    }
}
