package org.lamina.sql.function;

import com.google.common.base.Splitter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.calcite.util.format.postgresql.PostgresqlDateTimeFormatter;

/** PostgreSQL's patterns for dates, in which double quotes enclose plain text. */
final class DatePatterns {
    private static final Pattern PIECE =
            Pattern.compile("(?is)YYYY|MONTH|MON|MM|DD|HH24|HH12|HH|MI|SS|MS|US|[AP]M|\"[^\"]*\"|.");

    /** A word, whose case shows in the result, or else a number. */
    private static final Pattern SHOWN = Pattern.compile(
            "(?i)MONTH|MON|DAY|DY|[AP]M|[AP]\\.M\\.|BC|B\\.C\\.|AD|A\\.D\\.|RM|TH|TZ[HM]?|TM"
                    + "|(FM[IW]W|FM|[IW]WTH|HH24|HH12|HH|MI|MM|MS|US|S{4,5}|SS|FF[1-6]|IDDD|I[DW]|IY{0,3}|Y{1,4}|D{1,3}|WW?|CC|J|Q)");

    private static final int MICROSECOND_DIGITS = 6;

    private DatePatterns() {}

    static String format(LocalDateTime timestamp, String pattern) {
        StringBuilder text = new StringBuilder();
        boolean quoted = false;
        for (String piece : Splitter.on('"').split(pattern)) {
            text.append(
                    quoted
                            ? piece
                            : PostgresqlDateTimeFormatter.compilePattern(forCalcite(piece, timestamp))
                                    .formatDateTime(timestamp.atZone(ZoneOffset.UTC), Locale.US));
            quoted = !quoted;
        }
        return text.toString();
    }

    /** The text must fit the pattern exactly, and name a day that exists. */
    static LocalDateTime parse(String text, String pattern) {
        DateTimeFormatterBuilder format = new DateTimeFormatterBuilder().parseCaseInsensitive();
        PIECE.matcher(pattern).results().forEach(piece -> append(piece.group(), format));
        TemporalAccessor fields = format.parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
                .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT)
                .parse(text);
        LocalTime time = fields.query(TemporalQueries.localTime());
        if (fields.query(TemporalQueries.localDate()) == null
                || (time == null && pattern.matches("(?is).*(HH|MI|SS).*"))) {
            throw new IllegalArgumentException("the pattern '" + pattern + "' lacks the year, or HH24 or AM");
        }
        return LocalDate.from(fields).atTime(time == null ? LocalTime.MIDNIGHT : time);
    }

    /** Calcite knows the patterns of numbers in upper case only, and does not pad a week. */
    private static String forCalcite(String pattern, LocalDateTime timestamp) {
        return SHOWN.matcher(pattern).replaceAll(piece -> {
            String number = piece.group(1) == null ? "" : piece.group(1).toUpperCase(Locale.ROOT);
            return switch (number) {
                case "" -> piece.group();
                case "WW" -> twoDigits(timestamp.get(ChronoField.ALIGNED_WEEK_OF_YEAR));
                case "IW" -> twoDigits(timestamp.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
                default -> number;
            };
        });
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }

    private static void append(String piece, DateTimeFormatterBuilder format) {
        switch (piece.toUpperCase(Locale.ROOT)) {
            case "YYYY" -> format.appendValue(ChronoField.YEAR, 4);
            case "MONTH" -> format.appendPattern("MMMM");
            case "MON" -> format.appendPattern("MMM");
            case "MM" -> format.appendPattern("MM");
            case "DD" -> format.appendPattern("dd");
            case "HH24" -> format.appendPattern("HH");
            case "HH12", "HH" -> format.appendPattern("hh");
            case "MI" -> format.appendPattern("mm");
            case "SS" -> format.appendPattern("ss");
            case "MS", "US" -> format.appendFraction(ChronoField.NANO_OF_SECOND, 1, MICROSECOND_DIGITS, false);
            case "AM", "PM" -> format.appendPattern("a");
            default -> format.appendLiteral(piece.replace("\"", ""));
        }
    }
}
