package org.lamina.mdx.scalar;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.format.SerialDates;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.Values;

/** The values that a scalar function is called with, each converted as its body asks. */
public final class Arguments {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(?:\\d{1,3}(?:,\\d{3})++|\\d*+)(?:\\.\\d*+)?(?:[eE][-+]?\\d++)?");

    private final String function;
    private final List<@Nullable Object> values;
    private final LocalDateTime now;
    private final boolean heedsCase;

    Arguments(String function, List<@Nullable Object> values, LocalDateTime now, boolean heedsCase) {
        this.heedsCase = heedsCase;
        this.function = function;
        this.values = values;
        this.now = now;
    }

    int count() {
        return values.size();
    }

    boolean hasNull() {
        for (Object value : values) {
            if (value == null) {
                return true;
            }
        }
        return false;
    }

    boolean heedsCase() {
        return heedsCase;
    }

    LocalDateTime now() {
        return now;
    }

    @Nullable
    Object valueOrNull(int index) {
        return values.get(index);
    }

    Object value(int index) {
        return requireNonNull(values.get(index));
    }

    /** True is -1, as in Visual Basic. */
    double number(int index) {
        Object value = value(index);
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        if (value instanceof Boolean flag) {
            return flag ? -1 : 0;
        }
        if (value instanceof String text) {
            String spelling = text.strip();
            Double parsed = NUMBER.matcher(spelling).matches() ? Doubles.tryParse(spelling.replace(",", "")) : null;
            if (parsed == null) {
                throw invalid("'" + text + "' is not a number");
            }
            return parsed;
        }
        return SerialDates.toSerial(date(index));
    }

    double number(int index, double ifAbsent) {
        return index < count() ? number(index) : ifAbsent;
    }

    /** The number with all the digits that it was given with. It must be finite. */
    BigDecimal decimal(int index) {
        if (value(index) instanceof BigDecimal decimal) {
            return decimal;
        }
        if (value(index) instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        }
        if (!Double.isFinite(number(index))) {
            throw invalid(number(index) + " is not a finite number");
        }
        return BigDecimal.valueOf(number(index));
    }

    /** The whole part of a number, which must lie in the range. */
    int integer(int index, int least, int most) {
        double number = number(index);
        if (Double.isNaN(number) || (long) number < least || (long) number > most) {
            String range = most == Integer.MAX_VALUE ? least + " or more" : "from " + least + " to " + most;
            throw invalid("argument " + (index + 1) + " must be " + range + ", not " + text(index));
        }
        return (int) number;
    }

    int integer(int index, int least, int most, int ifAbsent) {
        return index < count() ? integer(index, least, most) : ifAbsent;
    }

    /** False when absent. */
    boolean flag(int index) {
        return number(index, 0) != 0;
    }

    String text(int index) {
        Object value = value(index);
        return value instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Values.toText(value);
    }

    LocalDateTime date(int index) {
        Object value = value(index);
        if (value instanceof LocalDateTime timestamp) {
            return timestamp;
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        if (value instanceof Number serial && SerialDates.isDate(serial.doubleValue())) {
            return SerialDates.toTimestamp(serial.doubleValue());
        }
        return DateText.parse(value.toString()).orElseThrow(() -> invalid("'" + text(index) + "' is not a date"));
    }

    LaminaException invalid(String why) {
        return new LaminaException(ErrorCode.BAD_VALUE, function + " failed: " + why + ".");
    }
}
