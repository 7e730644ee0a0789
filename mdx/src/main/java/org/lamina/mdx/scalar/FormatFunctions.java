package org.lamina.mdx.scalar;

import static org.lamina.mdx.scalar.ScalarType.DATE;
import static org.lamina.mdx.scalar.ScalarType.INTEGER;
import static org.lamina.mdx.scalar.ScalarType.TEXT;
import static org.lamina.mdx.scalar.ScalarType.VALUE;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import org.lamina.mdx.format.FormatString;

/** Values as text for people to read. */
final class FormatFunctions {
    /** By the number that FormatDateTime gives each. */
    private static final List<String> DATE_FORMATS =
            List.of("mmm d, yyyy, h:nn:ss AM/PM", "mmmm d, yyyy", "Short Date", "Long Time", "Medium Time");

    private static final int KEPT_FORMATS = 256;
    private static final int MOST_PLACES = 99;
    private static final int USE_DEFAULT = -2;

    private FormatFunctions() {}

    static List<ScalarFunction> all() {
        LoadingCache<String, FormatString> formats =
                CacheBuilder.newBuilder().maximumSize(KEPT_FORMATS).build(CacheLoader.from(FormatString::compile));
        return List.of(
                ScalarFunction.of(
                        TEXT,
                        "CurrentDateString",
                        List.of(TEXT),
                        "The present date and time, shown by a format string.",
                        call -> formats.getUnchecked(call.text(0)).format(call.now())),
                ScalarFunction.of(
                                TEXT,
                                "Format",
                                List.of(VALUE, TEXT),
                                "A value shown by a format string.",
                                call -> formats.getUnchecked(call.valueOrNull(1) == null ? "" : call.text(1))
                                        .format(call.valueOrNull(0)))
                        .seeingNull(),
                ScalarFunction.of(
                                TEXT,
                                "FormatDateTime",
                                List.of(DATE, INTEGER),
                                "A date shown in full (0), as a long (1) or short (2) date, or as a long (3) or short (4) time.",
                                call -> formats.getUnchecked(
                                                DATE_FORMATS.get(call.integer(1, 0, DATE_FORMATS.size() - 1, 0)))
                                        .format(call.date(0)))
                        .requiring(1),
                number("FormatCurrency", "An amount of dollars", "$#,##0.00"),
                number("FormatNumber", "A number", "#,##0.###"),
                number("FormatPercent", "A percentage", "#,##0%"));
    }

    private static ScalarFunction number(String name, String what, String pattern) {
        String description =
                what + ", with optional decimal places, leading zero, parentheses if negative, and grouping.";
        return ScalarFunction.of(
                        TEXT,
                        name,
                        List.of(VALUE, INTEGER, INTEGER, INTEGER, INTEGER),
                        description,
                        call -> formatNumber(call, pattern))
                .requiring(1);
    }

    /** Unlike a format string, these round a tie to the even neighbour. */
    private static String formatNumber(Arguments call, String pattern) {
        String signed = isOn(call, 3, false) ? pattern + ";(" + pattern + ")" : pattern;
        DecimalFormat format = new DecimalFormat(signed, DecimalFormatSymbols.getInstance(Locale.US));
        int places = call.integer(1, -1, MOST_PLACES, -1);
        if (places >= 0) {
            format.setMinimumFractionDigits(places);
            format.setMaximumFractionDigits(places);
        }
        format.setMinimumIntegerDigits(isOn(call, 2, true) ? 1 : 0);
        format.setGroupingUsed(isOn(call, 4, true));
        return call.value(0) instanceof Number number ? format.format(number) : format.format(call.number(0));
    }

    private static boolean isOn(Arguments call, int index, boolean byDefault) {
        return call.number(index, USE_DEFAULT) == USE_DEFAULT ? byDefault : call.flag(index);
    }
}
