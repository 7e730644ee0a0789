package org.lamina.engine.expression;

import static org.lamina.store.file.StoredValues.NULL;
import static org.lamina.store.file.StoredValues.notNull;
import static org.lamina.store.file.StoredValues.ofDouble;
import static org.lamina.store.file.StoredValues.toDouble;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import org.lamina.model.expression.Expression.Call;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.file.StoredValues;

/** The calls that work on stored longs as they are: arithmetic, comparison, and the parts of dates. */
public final class Numbers {
    private Numbers() {}

    static boolean computes(Call call) {
        return switch (call.operator()) {
            case AND, OR, NOT, IS_NULL, CASE, FLOOR, CEILING, ROUND -> false;
            case CAST -> {
                DataType source = call.operands().get(0).type();
                yield !source.isText() && !call.type().isText() && source.kind() != Kind.DOUBLE;
            }
            default ->
                !call.type().isText()
                        && call.operands().stream()
                                .noneMatch(each -> each.type().isText());
        };
    }

    static Evaluator of(Call call, List<Evaluator> operands) {
        Evaluator first = operands.get(0);
        Evaluator last = operands.getLast();
        boolean floating = call.type().kind() == Kind.DOUBLE;
        return switch (call.operator()) {
            case ADD -> floating ? doubles(first, last, Double::sum) : exactSum(first, last, 1);
            case SUBTRACT -> floating ? doubles(first, last, (a, b) -> a - b) : exactSum(first, last, -1);
            case MULTIPLY -> floating ? doubles(first, last, (a, b) -> a * b) : exactProduct(first, last);
            case DIVIDE -> doubles(first, last, (a, b) -> a / divisor(b));
            case REMAINDER ->
                floating
                        ? doubles(first, last, (a, b) -> a % divisor(b))
                        : first.combine(last, (a, b) -> b == 0 ? (long) divisor(0) : a % b);
            case NEGATE -> first.map(floating ? a -> ofDouble(-toDouble(a)) : a -> -a);
            case ABS -> first.map(floating ? a -> ofDouble(Math.abs(toDouble(a))) : Math::abs);
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                compare(call.operator(), first, last);
            case CAST -> first.map(cast(call.operands().get(0).type(), call.type()));
            case HOUR ->
                first.map(timestamp -> StoredValues.toTimestamp(timestamp).getHour());
            case MINUTE ->
                first.map(timestamp -> StoredValues.toTimestamp(timestamp).getMinute());
            default -> {
                ToLongFunction<LocalDate> part = datePart(call.operator());
                yield first.map(day -> part.applyAsLong(LocalDate.ofEpochDay(day)));
            }
        };
    }

    /** The outcomes of a comparison that make it true: bit 0 for less, 1 for equal, 2 for greater. */
    static int acceptedOutcomes(Operator comparison) {
        return switch (comparison) {
            case LESS -> 0b001;
            case EQUAL -> 0b010;
            case LESS_OR_EQUAL -> 0b011;
            case GREATER -> 0b100;
            case NOT_EQUAL -> 0b101;
            case GREATER_OR_EQUAL -> 0b110;
            default -> throw new IllegalStateException(comparison + " is no comparison");
        };
    }

    /** Checks that an exact number is within its type's range. */
    static long fit(long unscaled, DataType type) {
        boolean fits = type.kind() == Kind.INTEGER
                ? unscaled == (int) unscaled
                : type.kind() == Kind.BIGINT
                        || type.precision() > DataType.MAX_SCALE
                        || Math.abs(unscaled) < LongMath.pow(10, type.precision());
        if (!fits) {
            throw new ArithmeticException(BigDecimal.valueOf(unscaled, type.scale()) + " does not fit " + type);
        }
        return unscaled;
    }

    // The three loops below are in most measures and filters, so they do not go through a function per row.

    private static Evaluator exactSum(Evaluator first, Evaluator second, long sign) {
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            long[] a = first.evaluate(rows);
            long[] b = second.evaluate(rows);
            for (int i = 0, count = rows.count(); i < count; i++) {
                out[i] = (a[i] == NULL || b[i] == NULL) ? NULL : notNull(Math.addExact(a[i], sign * b[i]));
            }
            return out;
        };
    }

    private static Evaluator exactProduct(Evaluator first, Evaluator second) {
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            long[] a = first.evaluate(rows);
            long[] b = second.evaluate(rows);
            for (int i = 0, count = rows.count(); i < count; i++) {
                out[i] = (a[i] == NULL || b[i] == NULL) ? NULL : notNull(Math.multiplyExact(a[i], b[i]));
            }
            return out;
        };
    }

    private static Evaluator compare(Operator comparison, Evaluator first, Evaluator second) {
        int accepted = acceptedOutcomes(comparison);
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            long[] a = first.evaluate(rows);
            long[] b = second.evaluate(rows);
            for (int i = 0, count = rows.count(); i < count; i++) {
                int outcome = (a[i] >= b[i] ? 1 : 0) + (a[i] > b[i] ? 1 : 0);
                out[i] = (a[i] == NULL || b[i] == NULL) ? NULL : (accepted >> outcome) & 1;
            }
            return out;
        };
    }

    private static Evaluator doubles(Evaluator first, Evaluator second, DoubleBinaryOperator operation) {
        return first.combine(second, (a, b) -> ofDouble(operation.applyAsDouble(toDouble(a), toDouble(b))));
    }

    private static double divisor(double value) {
        if (value == 0) {
            throw new ArithmeticException("division by zero");
        }
        return value;
    }

    private static LongUnaryOperator cast(DataType source, DataType target) {
        if (source.isTemporal()) {
            return target.kind() == Kind.DATE
                    ? StoredValues::dayOf
                    : day -> Math.multiplyExact(day, StoredValues.TIMESTAMP_UNITS_PER_DAY);
        }
        long factor = LongMath.pow(10, Math.abs(target.scale() - source.scale()));
        if (target.kind() == Kind.DOUBLE) {
            return unscaled -> ofDouble(toDouble(unscaled, source.scale()));
        }
        return target.scale() >= source.scale()
                ? unscaled -> fit(notNull(Math.multiplyExact(unscaled, factor)), target)
                : unscaled -> fit(LongMath.divide(unscaled, factor, RoundingMode.HALF_UP), target);
    }

    /** A part of a date, or the stored date on which a period starts. */
    public static ToLongFunction<LocalDate> datePart(Operator part) {
        return switch (part) {
            case YEAR -> LocalDate::getYear;
            case QUARTER -> date -> date.get(IsoFields.QUARTER_OF_YEAR);
            case MONTH -> LocalDate::getMonthValue;
            case DAY_OF_MONTH -> LocalDate::getDayOfMonth;
            case DAY_OF_YEAR -> LocalDate::getDayOfYear;
            case ISO_DAY_OF_WEEK -> date -> date.getDayOfWeek().getValue();
            case ISO_WEEK -> date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case ISO_YEAR -> date -> date.get(IsoFields.WEEK_BASED_YEAR);
            case START_OF_YEAR -> date -> date.withDayOfYear(1).toEpochDay();
            case START_OF_QUARTER ->
                date -> date.with(IsoFields.DAY_OF_QUARTER, 1).toEpochDay();
            case START_OF_MONTH -> date -> date.withDayOfMonth(1).toEpochDay();
            case START_OF_WEEK -> date -> date.with(DayOfWeek.MONDAY).toEpochDay();
            default -> throw new IllegalStateException(part + " is no part of a date");
        };
    }
}
