package org.lamina.loader.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/** The spellings of dates and timestamps that can mean only one thing. */
final class TimeText {
    private static final int NANO_DIGITS = 9;
    private static final String TIME = "(?:(?:T|\\s+)(?<hour>\\d{1,2}):(?<minute>\\d\\d)"
            + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
            + "\\s?(?<offset>Z|UTC|[+-]\\d\\d(?::?\\d\\d){0,2})?)?";
    private static final List<Pattern> SPELLINGS = Stream.of(
                    "(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})",
                    "(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)",
                    "(?<day>\\d{1,2})[- ](?<month>[a-z]{3,9})[- ](?<year>\\d{4})",
                    "(?<month>[a-z]{3,9}) (?<day>\\d{1,2}),? (?<year>\\d{4})")
            .map(date -> Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE))
            .toList();
    private static final Pattern YEAR_LAST = Pattern.compile("\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{2,4}\\b");

    private TimeText() {}

    /** Gives a {@link LocalDateTime}, or an {@link Instant} if the text has an offset. */
    static Temporal parse(String text, DataType type) {
        for (Pattern spelling : SPELLINGS) {
            Matcher parts = spelling.matcher(text);
            if (parts.matches()) {
                return build(parts, type);
            }
        }
        String example = type.kind() == Kind.DATE ? "2024-01-31" : "2024-01-31 13:45:00";
        throw new UnfitValueException(
                YEAR_LAST.matcher(text).lookingAt()
                        ? "does not start with its year, and day and month are never guessed: write it like " + example
                        : "is not a " + type + ": write it like " + example);
    }

    private static Temporal build(Matcher parts, DataType type) {
        try {
            LocalDate date = LocalDate.of(number(parts, "year"), month(parts.group("month")), number(parts, "day"));
            String fraction = parts.group("fraction");
            long nanos = fraction == null
                    ? 0
                    : Long.parseLong(fraction) * Digits.powerOfTen(NANO_DIGITS - fraction.length());
            LocalDateTime local = date.atTime(
                    LocalTime.of(number(parts, "hour"), number(parts, "minute"), number(parts, "second"), (int) nanos));
            String offset = parts.group("offset");
            if (offset == null) {
                return local;
            }
            return local.toInstant(Character.isLetter(offset.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offset));
        } catch (DateTimeException e) {
            throw new UnfitValueException("is not a " + type + " that exists");
        }
    }

    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        String start = text.toUpperCase(Locale.ROOT);
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(start))
                .findFirst()
                .orElseThrow(() -> new UnfitValueException("has no English month's name"))
                .getValue();
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
