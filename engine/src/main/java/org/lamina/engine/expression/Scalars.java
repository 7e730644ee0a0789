package org.lamina.engine.expression;

import com.google.common.base.CharMatcher;
import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Expression.Call;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.store.file.StoredValues;

/** The calls that work on decoded values: whatever takes or gives text, and rounding. */
public final class Scalars {
    private Scalars() {}

    static boolean computes(Call call) {
        return switch (call.operator()) {
            case AND, OR, NOT, IS_NULL, CASE -> false;
            default -> !Numbers.computes(call);
        };
    }

    static Function<Rows, @Nullable Object[]> of(
            Call call, List<Function<Rows, @Nullable Object[]>> operands, @Nullable Object[] out) {
        Function<Object[], Object> function = function(call.operator(), call.type());
        Object[] arguments = new Object[operands.size()];
        return rows -> {
            List<@Nullable Object[]> columns = new ArrayList<>();
            operands.forEach(operand -> columns.add(operand.apply(rows)));
            for (int row = 0; row < rows.count(); row++) {
                out[row] = collect(columns, row, arguments) ? function.apply(arguments) : null;
            }
            return out;
        };
    }

    private static boolean collect(List<@Nullable Object[]> columns, int row, Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            Object argument = columns.get(i)[row];
            if (argument == null) {
                return false;
            }
            arguments[i] = argument;
        }
        return true;
    }

    /** A call of that type on values that are not NULL, for one thread. */
    public static Function<Object[], Object> function(Operator operator, DataType type) {
        return switch (operator) {
            case FLOOR -> values -> round(values[0], 0, RoundingMode.FLOOR, type);
            case CEILING -> values -> round(values[0], 0, RoundingMode.CEILING, type);
            case ROUND -> values -> round(values[0], ((Long) values[1]).intValue(), RoundingMode.HALF_UP, type);
            case CAST -> values -> cast(values[0], type);
            case CONCAT ->
                values -> Arrays.stream(values).map(String.class::cast).collect(Collectors.joining());
            case UPPER -> values -> mapCodePoints((String) values[0], Character::toUpperCase);
            case LOWER -> values -> mapCodePoints((String) values[0], Character::toLowerCase);
            case TRIM -> values -> CharMatcher.is(' ').trimFrom((String) values[0]);
            case LENGTH -> values -> ((String) values[0]).codePoints().count();
            case SUBSTRING -> Scalars::substring;
            case LIKE -> new Like();
            default -> {
                int accepted = Numbers.acceptedOutcomes(operator);
                yield values -> ((accepted >> (Integer.signum(Values.compare(values[0], values[1])) + 1)) & 1) == 1;
            }
        };
    }

    private static String mapCodePoints(String text, IntUnaryOperator mapping) {
        StringBuilder mapped = new StringBuilder(text.length());
        text.codePoints().forEach(codePoint -> mapped.appendCodePoint(mapping.applyAsInt(codePoint)));
        return mapped.toString();
    }

    private static Object substring(Object[] values) {
        String text = (String) values[0];
        int length = text.codePointCount(0, text.length());
        long start = (Long) values[1] - 1;
        if (values.length > 2 && (Long) values[2] < 0) {
            throw new IllegalArgumentException("the length is negative");
        }
        long end = values.length > 2 ? LongMath.saturatedAdd(start, (Long) values[2]) : length;
        int from = Math.clamp(start, 0, length);
        int to = Math.clamp(end, from, length);
        return text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
    }

    private static Object round(Object number, int digits, RoundingMode mode, DataType type) {
        if (number instanceof Double floating) {
            return Double.isFinite(floating)
                    ? BigDecimal.valueOf(floating).setScale(digits, mode).doubleValue()
                    : floating;
        }
        BigDecimal exact = number instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) number;
        return exact(exact.setScale(digits, mode), type);
    }

    private static Object cast(Object value, DataType target) {
        if (target.isText()) {
            return Values.toText(value);
        }
        if (value instanceof Double number) {
            if (!Double.isFinite(number)) {
                throw new ArithmeticException(number + " does not fit " + target);
            }
            return exact(BigDecimal.valueOf(target.isWhole() ? Math.rint(number) : number), target);
        }
        try {
            return parse(((String) value).strip(), target);
        } catch (NumberFormatException | DateTimeException e) {
            throw new IllegalArgumentException("'" + value + "' is not a valid " + target, e);
        }
    }

    private static Object parse(String text, DataType target) {
        return switch (target.kind()) {
            case BOOLEAN ->
                switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "t", "1" -> true;
                    case "false", "f", "0" -> false;
                    default -> throw new NumberFormatException();
                };
            case DOUBLE -> {
                double number = new BigDecimal(text).doubleValue();
                if (Double.isInfinite(number)) {
                    throw new ArithmeticException(text + " does not fit " + target);
                }
                yield number;
            }
            case DATE -> timestamp(text).toLocalDate();
            case TIMESTAMP -> timestamp(text);
            default -> {
                BigDecimal number = new BigDecimal(text);
                // A comparison casts too, and rounding would make '1.5' equal to 2.
                if (target.isWhole() && number.stripTrailingZeros().scale() > 0) {
                    throw new NumberFormatException(text);
                }
                yield exact(number, target);
            }
        };
    }

    private static LocalDateTime timestamp(String text) {
        return text.contains(":")
                ? LocalDateTime.parse(text.replace(' ', 'T'))
                : LocalDate.parse(text).atStartOfDay();
    }

    /** The number, rounded, as a value of an exact type. */
    public static Object exact(BigDecimal number, DataType type) {
        // Checked first, because rescaling 1e999999999 would take minutes.
        int wholeDigits = number.precision() - number.scale();
        if (number.signum() != 0 && wholeDigits > DataType.MAX_PRECISION) {
            throw new ArithmeticException(number + " does not fit " + type);
        }
        BigDecimal bounded = wholeDigits < -DataType.MAX_PRECISION ? BigDecimal.ZERO : number;
        BigDecimal rounded = bounded.setScale(type.scale(), RoundingMode.HALF_UP);
        if (type.isWhole()) {
            return Numbers.fit(StoredValues.notNull(rounded.longValueExact()), type);
        }
        if (rounded.precision() > type.precision()) {
            throw new ArithmeticException(rounded + " does not fit " + type);
        }
        return rounded;
    }
}
