package org.lamina.mdx.format;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A compiled format string. Every text is a valid format, and an instance may be shared between threads. */
public final class FormatString {
    private static final String GENERAL_DATE = "m/d/yy, h:nn:ss AM/PM";
    private static final Map<String, String> NAMED = Map.ofEntries(
            Map.entry("general number", ""),
            Map.entry("currency", "$#,##0.00;($#,##0.00)"),
            Map.entry("fixed", "0"),
            Map.entry("standard", "#,##0"),
            Map.entry("percent", "0.00%"),
            Map.entry("scientific", "0.00e+00"),
            Map.entry("yes/no", "\"Yes\";\"Yes\";\"No\""),
            Map.entry("true/false", "\"True\";\"True\";\"False\""),
            Map.entry("on/off", "\"On\";\"On\";\"Off\""),
            Map.entry("general date", GENERAL_DATE),
            Map.entry("c", GENERAL_DATE),
            Map.entry("long date", "dddd, mmmm dd, yyyy"),
            Map.entry("medium date", "dd-mmm-yy"),
            Map.entry("short date", "m/d/yy"),
            Map.entry("long time", "h:nn:ss AM/PM"),
            Map.entry("medium time", "h:nn AM/PM"),
            Map.entry("short time", "hh:nn"));

    private static final int NEGATIVE = 1;
    private static final int ZERO = 2;
    private static final int NULL = 3;

    private final NumberPattern positive;
    private final @Nullable NumberPattern negative;
    private final @Nullable NumberPattern zero;
    private final DatePattern date;
    private final @Nullable TextPattern text;
    private final String nullText;
    private final String emptyText;
    private final boolean showsNumbersAsDates;
    private final boolean showsDatesAsNumbers;

    private FormatString(List<Section> sections) {
        Section first = sections.get(0);
        boolean forText = !first.hasDigits() && TextPattern.describes(first);
        boolean general = forText || first.isEmpty();
        positive = general ? new GeneralNumber() : new DigitPattern(first);
        negative = section(sections, NEGATIVE)
                .filter(section -> !forText)
                .map(DigitPattern::new)
                .orElse(null);
        zero = section(sections, ZERO).map(DigitPattern::new).orElse(null);
        date = new DatePattern(general ? Section.split(GENERAL_DATE).get(0) : first);
        text = forText ? new TextPattern(first) : null;
        emptyText = section(sections, NEGATIVE)
                .filter(section -> forText)
                .map(Section::characters)
                .orElse("");
        nullText = section(sections, NULL).map(Section::characters).orElse(emptyText);
        showsDatesAsNumbers = first.hasDigits();
        showsNumbersAsDates = !general && !first.hasDigits() && date.hasOnlyFields();
    }

    /** The format is a name such as {@code Currency}, a pattern, or empty for the general format. */
    public static FormatString compile(String format) {
        return new FormatString(Section.split(NAMED.getOrDefault(format.toLowerCase(Locale.ROOT), format)));
    }

    /** Formats a number, a date, a timestamp or text. Other values, such as booleans, are shown as they are. */
    public String format(@Nullable Object value) {
        if (value == null) {
            return nullText;
        }
        if (value instanceof BigDecimal decimal) {
            return formatNumber(Magnitude.of(decimal), decimal.signum());
        }
        if (value instanceof Long whole) {
            return formatNumber(Magnitude.of(BigDecimal.valueOf(whole)), Long.signum(whole));
        }
        if (value instanceof Number number) {
            return format(number.doubleValue());
        }
        if (value instanceof LocalDate day) {
            return formatTimestamp(day.atStartOfDay());
        }
        if (value instanceof LocalDateTime timestamp) {
            return formatTimestamp(timestamp);
        }
        return value instanceof String string ? formatText(string) : value.toString();
    }

    public String format(double value) {
        if (Double.isNaN(value)) {
            return "NaN";
        }
        if (Double.isInfinite(value)) {
            return value < 0 && negative != null
                    ? negative.infinity()
                    : value < 0 ? withMinus(positive.infinity()) : positive.infinity();
        }
        return formatNumber(Magnitude.of(value), (int) Math.signum(value));
    }

    private String formatNumber(Magnitude magnitude, int sign) {
        if (showsNumbersAsDates) {
            double serial = sign * magnitude.approximate();
            return SerialDates.isDate(serial)
                    ? date.format(SerialDates.toTimestamp(serial))
                    : compile("").formatNumber(magnitude, sign);
        }
        if (sign > 0) {
            return positive.format(magnitude);
        }
        if (sign == 0 || (negative != null ? negative : positive).showsAsZero(magnitude)) {
            return (zero != null ? zero : positive).format(Magnitude.of(0));
        }
        return negative != null ? negative.format(magnitude) : withMinus(positive.format(magnitude));
    }

    /** A format such as {@code |#,##0|style=red} marks a number up for a client, which shows what is between the bars. */
    private static String withMinus(String text) {
        return text.startsWith("|") ? "|-" + text.substring(1) : "-" + text;
    }

    private String formatTimestamp(LocalDateTime timestamp) {
        return showsDatesAsNumbers ? format(SerialDates.toSerial(timestamp)) : date.format(timestamp);
    }

    private String formatText(String value) {
        if (text == null) {
            return value;
        }
        return value.isEmpty() && !emptyText.isEmpty() ? emptyText : text.format(value);
    }

    /** An empty section counts as a missing one. */
    private static Optional<Section> section(List<Section> sections, int index) {
        return sections.stream().skip(index).findFirst().filter(section -> !section.isEmpty());
    }
}
