package org.lamina.clients.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the values that are sent and the classes of JDBC. A date or timestamp is sent as wall-clock time, and
 * has the same fields in the caller's zone, or in that of the caller's calendar.
 */
final class Conversions {
    private static final int DIGITS_IN_A_LONG = 19;

    private Conversions() {}

    static Object toWire(Object value) throws SQLException {
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        if (value instanceof Float) {
            return Double.valueOf(value.toString());
        }
        if (value instanceof BigInteger) {
            return new BigDecimal((BigInteger) value);
        }
        if (value instanceof Date) {
            return ((Date) value).toLocalDate();
        }
        if (value instanceof Timestamp) {
            return ((Timestamp) value).toLocalDateTime();
        }
        if (value instanceof Character || value instanceof UUID) {
            return value.toString();
        }
        if (Stream.of(
                        String.class,
                        Long.class,
                        BigDecimal.class,
                        Double.class,
                        Boolean.class,
                        LocalDate.class,
                        LocalDateTime.class)
                .anyMatch(type -> type.isInstance(value))) {
            return value;
        }
        throw Failures.unsupported("a parameter of " + value.getClass());
    }

    static Object toSqlType(Object value, int sqlType) throws SQLException {
        switch (sqlType) {
            case Types.BIT:
            case Types.BOOLEAN:
                return truth(value);
            case Types.TINYINT:
            case Types.SMALLINT:
            case Types.INTEGER:
            case Types.BIGINT:
                return whole(value, Long.MAX_VALUE);
            case Types.DECIMAL:
            case Types.NUMERIC:
                return decimal(value);
            case Types.REAL:
            case Types.FLOAT:
            case Types.DOUBLE:
                return floating(value);
            case Types.CHAR:
            case Types.VARCHAR:
            case Types.NVARCHAR:
            case Types.LONGVARCHAR:
                return text(value);
            case Types.DATE:
                return moment(value).toLocalDate();
            case Types.TIMESTAMP:
                return moment(value);
            default:
                return value;
        }
    }

    static Object toClass(Object value, Class<?> type) throws SQLException {
        if (type.isInstance(value)) {
            return value;
        }
        switch (type.getName()) {
            case "java.lang.String":
                return text(value);
            case "java.lang.Boolean":
                return truth(value);
            case "java.lang.Byte":
                return (byte) whole(value, Byte.MAX_VALUE);
            case "java.lang.Short":
                return (short) whole(value, Short.MAX_VALUE);
            case "java.lang.Integer":
                return (int) whole(value, Integer.MAX_VALUE);
            case "java.lang.Long":
                return whole(value, Long.MAX_VALUE);
            case "java.lang.Float":
                return (float) floating(value);
            case "java.lang.Double":
                return floating(value);
            case "java.math.BigDecimal":
                return decimal(value);
            case "java.math.BigInteger":
                return decimal(value).toBigInteger();
            case "java.time.LocalDate":
                return moment(value).toLocalDate();
            case "java.time.LocalDateTime":
                return moment(value);
            case "java.sql.Date":
                return date(value, null);
            case "java.sql.Timestamp":
                return timestamp(value, null);
            default:
                throw notA(type.getName(), value, null);
        }
    }

    static String text(Object value) {
        if (value instanceof LocalDateTime) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME
                    .format((LocalDateTime) value)
                    .replace('T', ' ');
        }
        return value instanceof BigDecimal ? ((BigDecimal) value).toPlainString() : value.toString();
    }

    static boolean truth(Object value) throws SQLException {
        String text = value.toString().strip();
        return text.equalsIgnoreCase("true")
                || (!text.equalsIgnoreCase("false") && decimal(value).signum() != 0);
    }

    /** Drops a fraction, as JDBC's getters do. */
    static long whole(Object value, long greatest) throws SQLException {
        long whole;
        if (value instanceof Long) {
            whole = (Long) value;
        } else {
            BigDecimal number = decimal(value);
            long digits = (long) number.precision() - number.scale();
            if (digits > DIGITS_IN_A_LONG
                    || (digits == DIGITS_IN_A_LONG && number.toBigInteger().bitLength() >= Long.SIZE)) {
                throw outOfRange(value, greatest);
            }
            whole = digits <= 0 ? 0 : number.longValue();
        }
        if (whole > greatest || whole < -greatest - 1) {
            throw outOfRange(value, greatest);
        }
        return whole;
    }

    static double floating(Object value) throws SQLException {
        return (value instanceof Number ? (Number) value : decimal(value)).doubleValue();
    }

    static BigDecimal decimal(Object value) throws SQLException {
        if (value instanceof BigDecimal) {
            return (BigDecimal) value;
        }
        if (value instanceof Boolean) {
            return (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        try {
            return new BigDecimal(value.toString().strip());
        } catch (NumberFormatException e) {
            throw notA("number", value, e);
        }
    }

    static Date date(Object value, @Nullable Calendar calendar) throws SQLException {
        return new Date(millis(moment(value).toLocalDate().atStartOfDay(), calendar));
    }

    static Time time(Object value, @Nullable Calendar calendar) throws SQLException {
        boolean timeAlone = value instanceof String && ((String) value).indexOf(':') == 2;
        return new Time(millis(moment(timeAlone ? "1970-01-01 " + value : value).with(LocalDate.EPOCH), calendar));
    }

    static Timestamp timestamp(Object value, @Nullable Calendar calendar) throws SQLException {
        LocalDateTime moment = moment(value);
        Timestamp timestamp = new Timestamp(millis(moment, calendar));
        timestamp.setNanos(moment.get(ChronoField.NANO_OF_SECOND));
        return timestamp;
    }

    static LocalDateTime wallClock(long millis, int nanos, @Nullable Calendar calendar) {
        Calendar fields = inZoneOf(calendar);
        fields.setTimeInMillis(millis);
        return LocalDateTime.of(
                fields.get(Calendar.YEAR),
                fields.get(Calendar.MONTH) + 1,
                fields.get(Calendar.DAY_OF_MONTH),
                fields.get(Calendar.HOUR_OF_DAY),
                fields.get(Calendar.MINUTE),
                fields.get(Calendar.SECOND),
                nanos);
    }

    private static LocalDateTime moment(Object value) throws SQLException {
        if (value instanceof LocalDateTime) {
            return (LocalDateTime) value;
        }
        if (value instanceof LocalDate) {
            return ((LocalDate) value).atStartOfDay();
        }
        String text = value.toString().strip();
        try {
            return text.contains(":")
                    ? LocalDateTime.parse(text.replace(' ', 'T'))
                    : LocalDate.parse(text).atStartOfDay();
        } catch (DateTimeParseException e) {
            throw notA("date", value, e);
        }
    }

    /** By the old calendar classes, since JDBC's dates show their fields by those, which differ before 1900. */
    private static long millis(LocalDateTime moment, @Nullable Calendar calendar) {
        Calendar fields = inZoneOf(calendar);
        fields.clear();
        fields.set(
                moment.getYear(),
                moment.getMonthValue() - 1,
                moment.getDayOfMonth(),
                moment.getHour(),
                moment.getMinute(),
                moment.getSecond());
        return fields.getTimeInMillis();
    }

    private static Calendar inZoneOf(@Nullable Calendar calendar) {
        return new GregorianCalendar(calendar == null ? TimeZone.getDefault() : calendar.getTimeZone(), Locale.ROOT);
    }

    private static SQLException outOfRange(Object value, long greatest) {
        return Failures.of(
                Failures.OUT_OF_RANGE, value + " does not fit a type whose greatest value is " + greatest + ".");
    }

    private static SQLException notA(String type, Object value, @Nullable Exception cause) {
        return Failures.of(Failures.WRONG_TYPE, "'" + value + "' is not a " + type + ".", cause);
    }
}
