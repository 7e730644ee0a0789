package org.lamina.mdx.scalar;

import static org.lamina.mdx.scalar.ScalarType.DATE;
import static org.lamina.mdx.scalar.ScalarType.INTEGER;
import static org.lamina.mdx.scalar.ScalarType.LOGICAL;
import static org.lamina.mdx.scalar.ScalarType.NUMBER;
import static org.lamina.mdx.scalar.ScalarType.TEXT;
import static org.lamina.mdx.scalar.ScalarType.VALUE;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** From one type to another. A value that does not fit is an error, and never wraps. */
final class ConversionFunctions {
    private static final Pattern LEADING_NUMBER = Pattern.compile(
            "(?<decimal>[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:E[-+]?\\d++)?)|&H(?<hex>[0-9A-F]{1,256})|&O(?<octal>[0-7]{1,256})",
            Pattern.CASE_INSENSITIVE);
    private static final int LARGEST_BYTE = 255;

    private ConversionFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                from(
                        LOGICAL,
                        "CBool",
                        "Whether a value is other than zero or the text False.",
                        ConversionFunctions::toBoolean),
                from(
                        INTEGER,
                        "CByte",
                        "A value rounded to a whole number from 0 to 255. A tie goes to the even neighbour.",
                        ConversionFunctions::toByte),
                from(DATE, "CDate", "Text or a serial number as a date.", call -> call.date(0)),
                from(NUMBER, "CDbl", "A value as a number.", call -> call.number(0)),
                from(
                        INTEGER,
                        "CInt",
                        "A value rounded to a whole number. A tie goes to the even neighbour.",
                        ConversionFunctions::toWhole),
                from(TEXT, "CStr", "A value as text.", call -> call.text(0)),
                from(
                        TEXT,
                        "Hex",
                        "A whole number in hexadecimal.",
                        call -> Long.toHexString(bits(call)).toUpperCase(Locale.ROOT)),
                from(
                        LOGICAL,
                        "IsDate",
                        "Whether a value is a date, or text that spells one.",
                        call -> isDate(call.value(0))),
                from(TEXT, "Oct", "A whole number in octal.", call -> Long.toOctalString(bits(call))),
                from(
                        TEXT,
                        "Str",
                        "A number as text, after a space unless it is negative.",
                        call -> (call.number(0) < 0 ? "" : " ") + call.text(0)),
                from(TEXT, "TypeName", "The name of a value's type.", call -> typeName(call.value(0))),
                from(NUMBER, "Val", "The number that text starts with, or 0.", ConversionFunctions::leadingNumber)
                        .seeingNull());
    }

    private static ScalarFunction from(ScalarType result, String name, String description, ScalarFunction.Body body) {
        return ScalarFunction.of(result, name, List.of(VALUE), description, body);
    }

    private static boolean toBoolean(Arguments call) {
        String text = call.text(0).strip();
        return text.equalsIgnoreCase("true") || (!text.equalsIgnoreCase("false") && call.flag(0));
    }

    private static long toWhole(Arguments call) {
        return call.decimal(0).setScale(0, RoundingMode.HALF_EVEN).longValueExact();
    }

    private static long toByte(Arguments call) {
        long whole = toWhole(call);
        if (whole < 0 || whole > LARGEST_BYTE) {
            throw call.invalid(call.text(0) + " is not from 0 to " + LARGEST_BYTE);
        }
        return whole;
    }

    /** Two's complement, in 32 bits where they are enough. */
    private static long bits(Arguments call) {
        long whole = toWhole(call);
        return whole == (int) whole ? Integer.toUnsignedLong((int) whole) : whole;
    }

    private static boolean isDate(Object value) {
        return value instanceof Temporal
                || (value instanceof String text && DateText.parse(text).isPresent());
    }

    private static String typeName(Object value) {
        if (value instanceof Number) {
            return value instanceof Long || value instanceof Integer ? "Integer" : "Double";
        }
        if (value instanceof Temporal) {
            return "Date";
        }
        return value instanceof Boolean ? "Boolean" : "String";
    }

    private static double leadingNumber(Arguments call) {
        if (!(call.valueOrNull(0) instanceof String text)) {
            return call.hasNull() ? 0 : call.number(0);
        }
        Matcher number = LEADING_NUMBER.matcher(text.replaceAll("\\s", ""));
        if (!number.lookingAt()) {
            return 0;
        }
        if (number.group("decimal") != null) {
            return Double.parseDouble(number.group("decimal"));
        }
        return (number.group("hex") != null
                        ? new BigInteger(number.group("hex"), 16)
                        : new BigInteger(number.group("octal"), 8))
                .doubleValue();
    }
}
