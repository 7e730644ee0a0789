package org.lamina.loader.value;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** The spelling of numbers: digits with an optional sign, decimal point and exponent. */
final class NumberText {
    private static final int LONGEST = 400;
    private static final Pattern PLAIN = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?");
    private static final Pattern GROUPED = Pattern.compile("[+-]?\\d[\\d.,'\\h]*\\d");

    private NumberText() {}

    static BigDecimal parse(String text) {
        if (text.length() > LONGEST) {
            throw new UnfitValueException("is too long for a number");
        }
        if (PLAIN.matcher(text).matches()) {
            return new BigDecimal(text);
        }
        throw new UnfitValueException(
                GROUPED.matcher(text).matches()
                        ? "has a decimal comma or a thousands separator: write numbers like 1234.5"
                        : "is not a number: write numbers like -1234.5, and leave the cell empty for NULL");
    }

    /** The index of the decimal point, or the end. */
    static int point(byte[] utf8, int from, int to) {
        for (int at = to - 1; at >= from; at--) {
            if (utf8[at] == '.') {
                return at;
            }
        }
        return to;
    }

    /** The digits on both sides of the point as one number, or -1 unless there are some on each side that there is. */
    static long unscaled(byte[] utf8, int from, int point, int to) {
        long whole = Digits.parse(utf8, from, point);
        if (point == to || whole < 0) {
            return whole;
        }
        long fraction = to - from - 1 > Digits.MOST ? -1 : Digits.parse(utf8, point + 1, to);
        return fraction < 0 ? -1 : whole * Digits.powerOfTen(to - point - 1) + fraction;
    }
}
