package org.lamina.mdx.scalar;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.mdx.format.SerialDates;

/** Reads a date, a time or both, in ISO order or as US English writes them. A year has four digits. */
final class DateText {
    private static final String TIME = "[,]['T'][ ][h:mm[:ss] a][H:mm[:ss[.SSS]]]";
    private static final List<DateTimeFormatter> SPELLINGS = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "M/d/uuuu",
                    "MMMM d[,] uuuu",
                    "MMM d[,] uuuu",
                    "d MMMM uuuu",
                    "d MMM uuuu",
                    "d-MMM-uuuu",
                    "")
            .map(date -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(date + TIME)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();

    private DateText() {}

    /** A time alone falls on the day from which serial dates count. */
    static Optional<LocalDateTime> parse(String text) {
        return SPELLINGS.stream()
                .flatMap(spelling -> parse(text.strip(), spelling).stream())
                .findFirst();
    }

    private static Optional<LocalDateTime> parse(String text, DateTimeFormatter spelling) {
        TemporalAccessor parsed;
        try {
            parsed = spelling.parse(text);
        } catch (DateTimeParseException notThisSpelling) {
            return Optional.empty();
        }
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (date == null && time == null) {
            return Optional.empty();
        }
        return Optional.of(
                LocalDateTime.of(date != null ? date : SerialDates.DAY_ZERO, time != null ? time : LocalTime.MIDNIGHT));
    }
}
