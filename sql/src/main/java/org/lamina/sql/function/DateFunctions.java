package org.lamina.sql.function;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Functions of dates and timestamps. A timestamp is wall-clock time, so every day has 24 hours. */
final class DateFunctions {
    private DateFunctions() {}

    static void addTo(Map<String, Function<Invocation, Term>> table) {
        table.put("EXTRACT", DateFunctions::part);
        table.put("DATE_PART", DateFunctions::part);
        table.put("DATE_TRUNC", call -> truncated(call.word(0), call.get(1)));
        table.put("TIMESTAMPADD", call -> moved(call.get(2), call.get(1, DataType.BIGINT), unit(call.word(0))));
        table.put("TIMESTAMPDIFF", call -> between(call.get(1), call.get(2), unit(call.word(0))));
        table.put("DATEADD", call -> moved(call.get(2), call.get(1, DataType.BIGINT), unit(call.word(0))));
        table.put("DATEDIFF", call -> boundaries(call.word(0), call.get(1), call.get(2)));
        table.put("TO_DATE", DateFunctions::parsed);
        table.put("TO_TIMESTAMP", DateFunctions::parsed);
        table.put(
                "MAKE_DATE",
                call -> call.computed(
                        call.all(DataType.BIGINT),
                        values -> LocalDate.of(
                                Math.toIntExact((Long) values[0]),
                                Math.toIntExact((Long) values[1]),
                                Math.toIntExact((Long) values[2]))));
        table.put(
                "LAST_DAY",
                call -> call.computed(
                        call.all(DataType.DATE),
                        values -> ((LocalDate) values[0]).with(TemporalAdjusters.lastDayOfMonth())));
        table.put(
                "DAYNAME",
                call -> call.computed(
                        call.all(DataType.DATE),
                        values -> ((LocalDate) values[0]).getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US)));
        table.put(
                "MONTHNAME",
                call -> call.computed(
                        call.all(DataType.DATE),
                        values -> ((LocalDate) values[0]).getMonth().getDisplayName(TextStyle.FULL, Locale.US)));
        table.put(
                "TO_CHAR",
                call -> call.computed(
                        List.of(call.get(0, DataType.TIMESTAMP), call.get(1, DataType.TEXT)),
                        values -> DatePatterns.format((LocalDateTime) values[0], (String) values[1])));
    }

    /** A date or timestamp plus or minus an interval or a number of days, or the time between two of them. */
    static Term arithmetic(Invocation call, boolean adding) {
        int moment = SqlTypeUtil.isDatetime(call.declaredType(0)) ? 0 : 1;
        RelDataType other = call.declaredType(1 - moment);
        if (!call.get(moment).type().isTemporal()) {
            throw Mistakes.unsupported("this arithmetic on times; use TIMESTAMPADD or TIMESTAMPDIFF on timestamps");
        }
        if (SqlTypeUtil.isDatetime(other)) {
            RelDataType result = call.call().getType();
            return between(
                    call.get(1),
                    call.get(0),
                    SqlTypeUtil.isInterval(result) ? unitOfInterval(result) : ChronoUnit.DAYS);
        }
        Term amount = call.get(1 - moment, DataType.BIGINT);
        if (call.call().getOperands().stream().anyMatch(DateFunctions::scalesMonths)) {
            throw Mistakes.unsupported("a fraction of a month");
        }
        TemporalUnit unit = SqlTypeUtil.isInterval(other) ? unitOfInterval(other) : ChronoUnit.DAYS;
        return moved(call.get(moment), adding ? amount : Terms.call(Operator.NEGATE, amount), unit);
    }

    static Term truncated(String word, Term moment) {
        return switch (word) {
            case "YEAR" -> Terms.call(Operator.START_OF_YEAR, moment);
            case "QUARTER" -> Terms.call(Operator.START_OF_QUARTER, moment);
            case "MONTH" -> Terms.call(Operator.START_OF_MONTH, moment);
            case "WEEK" -> Terms.call(Operator.START_OF_WEEK, moment);
            case "DAY" -> Terms.cast(moment, DataType.DATE);
            default -> {
                TemporalUnit unit = unit(word);
                yield ofTimestamp(
                        "START_OF_" + word, DataType.TIMESTAMP, moment, timestamp -> timestamp.truncatedTo(unit));
            }
        };
    }

    private static Term part(Invocation call) {
        if (SqlTypeUtil.isInterval(call.declaredType(1))) {
            return partOfInterval(call.word(0), call.get(1), call.declaredType(1));
        }
        Term moment = call.declaredType(1).getSqlTypeName() == SqlTypeName.TIME
                ? Terms.cast(Terms.call(Operator.CONCAT, Terms.text("1970-01-01 "), call.get(1)), DataType.TIMESTAMP)
                : call.get(1);
        String word = call.word(0);
        return switch (word) {
            case "YEAR", "QUARTER", "MONTH", "HOUR", "MINUTE" -> Terms.call(Operator.valueOf(word), moment);
            case "DAY" -> Terms.call(Operator.DAY_OF_MONTH, moment);
            case "DOY", "DAYOFYEAR" -> Terms.call(Operator.DAY_OF_YEAR, moment);
            case "WEEK" -> Terms.call(Operator.ISO_WEEK, moment);
            case "ISOYEAR" -> Terms.call(Operator.ISO_YEAR, moment);
            case "ISODOW" -> Terms.call(Operator.ISO_DAY_OF_WEEK, moment);
            case "DOW", "DAYOFWEEK" ->
                Terms.call(Operator.REMAINDER, Terms.call(Operator.ISO_DAY_OF_WEEK, moment), Terms.whole(7));
            case "SECOND" -> ofTimestamp(word, DataType.BIGINT, moment, timestamp -> (long) timestamp.getSecond());
            case "MILLISECOND" ->
                ofTimestamp(
                        word,
                        DataType.BIGINT,
                        moment,
                        timestamp -> timestamp.getLong(ChronoField.MILLI_OF_DAY) % 60_000);
            case "MICROSECOND" ->
                ofTimestamp(
                        word,
                        DataType.BIGINT,
                        moment,
                        timestamp -> timestamp.getLong(ChronoField.MICRO_OF_DAY) % 60_000_000);
            case "EPOCH" ->
                ofTimestamp(word, DataType.BIGINT, moment, timestamp -> timestamp.toEpochSecond(ZoneOffset.UTC));
            default -> throw Mistakes.unsupported("the date part " + word);
        };
    }

    /** Whether an interval of months is divided, or multiplied by anything but a whole number. */
    private static boolean scalesMonths(RexNode operand) {
        return operand instanceof RexCall call
                && call.getType().getSqlTypeName().isYearMonth()
                && (call.getOperator().getName().equals("/")
                        || call.getOperands().stream()
                                .anyMatch(inner -> scalesMonths(inner)
                                        || SqlTypeUtil.isApproximateNumeric(inner.getType())
                                        || (SqlTypeUtil.isDecimal(inner.getType())
                                                && inner.getType().getScale() > 0)));
    }

    private static ChronoUnit unitOfInterval(RelDataType interval) {
        return interval.getSqlTypeName().isYearMonth() ? ChronoUnit.MONTHS : ChronoUnit.MICROS;
    }

    private static Term partOfInterval(String word, Term interval, RelDataType type) {
        ToLongFunction<Duration> part = switch (type.getSqlTypeName().isYearMonth() ? "" : word) {
            case "EPOCH" -> Duration::toSeconds;
            case "DAY" -> Duration::toDays;
            case "HOUR" -> Duration::toHoursPart;
            case "MINUTE" -> Duration::toMinutesPart;
            case "SECOND" -> Duration::toSecondsPart;
            default -> throw Mistakes.unsupported("the part " + word + " of this interval");
        };
        return Terms.computed(
                word,
                DataType.BIGINT,
                List.of(interval),
                values -> Long.signum((Long) values[0])
                        * part.applyAsLong(Duration.of(Math.abs((Long) values[0]), ChronoUnit.MICROS)));
    }

    /** How many starts of a year, a day or another unit lie after the first moment and up to the second. Weeks are whole ones. */
    private static Term boundaries(String word, Term from, Term to) {
        String start = word.equals("WEEK") ? "DAY" : word;
        return between(truncated(start, from), truncated(start, to), unit(word));
    }

    private static Term parsed(Invocation call) {
        return Terms.computed(
                call.name(),
                DataType.TIMESTAMP,
                call.all(DataType.TEXT),
                values -> DatePatterns.parse((String) values[0], (String) values[1]));
    }

    private static Term ofTimestamp(String name, DataType type, Term moment, Function<LocalDateTime, Object> function) {
        return Terms.computed(
                name,
                type,
                List.of(Terms.like(moment, DataType.TIMESTAMP)),
                values -> function.apply((LocalDateTime) values[0]));
    }

    private static Term moved(Term moment, Term amount, TemporalUnit unit) {
        return Terms.computed(
                "ADD_" + unit,
                DataType.TIMESTAMP,
                List.of(Terms.like(moment, DataType.TIMESTAMP), amount),
                values -> ((LocalDateTime) values[0]).plus((Long) values[1], unit));
    }

    private static Term between(Term from, Term to, TemporalUnit unit) {
        return Terms.computed(
                unit + "_BETWEEN",
                DataType.BIGINT,
                List.of(Terms.like(from, DataType.TIMESTAMP), Terms.like(to, DataType.TIMESTAMP)),
                values -> unit.between((LocalDateTime) values[0], (LocalDateTime) values[1]));
    }

    private static TemporalUnit unit(String word) {
        return switch (word.replace("SQL_TSI_", "")) {
            case "YEAR" -> ChronoUnit.YEARS;
            case "QUARTER" -> IsoFields.QUARTER_YEARS;
            case "MONTH" -> ChronoUnit.MONTHS;
            case "WEEK" -> ChronoUnit.WEEKS;
            case "DAY" -> ChronoUnit.DAYS;
            case "HOUR" -> ChronoUnit.HOURS;
            case "MINUTE" -> ChronoUnit.MINUTES;
            case "SECOND" -> ChronoUnit.SECONDS;
            case "MILLISECOND" -> ChronoUnit.MILLIS;
            case "MICROSECOND" -> ChronoUnit.MICROS;
            default -> throw Mistakes.unsupported("the unit of time " + word);
        };
    }
}
