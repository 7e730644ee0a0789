package org.lamina.mdx.scalar;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalUnit;
import java.time.temporal.WeekFields;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The units of DateAdd, DateDiff and DatePart. */
enum DateInterval {
    YEAR("yyyy", ChronoUnit.YEARS),
    QUARTER("q", IsoFields.QUARTER_YEARS),
    MONTH("m", ChronoUnit.MONTHS),
    WEEK("ww", ChronoUnit.WEEKS),
    DAY_OF_YEAR("y", ChronoUnit.DAYS),
    DAY("d", ChronoUnit.DAYS),
    WEEKDAY("w", ChronoUnit.DAYS),
    HOUR("h", ChronoUnit.HOURS),
    MINUTE("n", ChronoUnit.MINUTES),
    SECOND("s", ChronoUnit.SECONDS);

    private final String code;

    @SuppressWarnings("ImmutableEnumChecker") // the JDK's units are enums
    private final TemporalUnit unit;

    DateInterval(String code, TemporalUnit unit) {
        this.code = code;
        this.unit = unit;
    }

    /** The interval that the first argument names. */
    static DateInterval of(Arguments call) {
        return Arrays.stream(values())
                .filter(interval -> interval.code.equalsIgnoreCase(call.text(0)))
                .findFirst()
                .orElseThrow(() -> call.invalid("'" + call.text(0) + "' is none of the intervals "
                        + Arrays.stream(values()).map(interval -> interval.code).collect(Collectors.joining(", "))));
    }

    /** A fraction is that share of the next whole step. */
    LocalDateTime add(LocalDateTime time, double count) {
        long whole = (long) Math.floor(count);
        LocalDateTime before = time.plus(whole, unit);
        long stepMillis = ChronoUnit.MILLIS.between(before, time.plus(whole + 1, unit));
        return before.plus(Duration.ofMillis(Math.round(stepMillis * (count - whole))));
    }

    /** How many of this interval's starts lie after one time and up to another. Weekdays count whole weeks. */
    long between(LocalDateTime from, LocalDateTime to, DayOfWeek firstDay) {
        return (this == WEEKDAY ? ChronoUnit.WEEKS : unit).between(start(from, firstDay), start(to, firstDay));
    }

    long part(LocalDateTime time, WeekFields weeks) {
        return switch (this) {
            case YEAR -> time.getYear();
            case QUARTER -> time.get(IsoFields.QUARTER_OF_YEAR);
            case MONTH -> time.getMonthValue();
            case WEEK -> time.get(weeks.weekOfWeekBasedYear());
            case DAY_OF_YEAR -> time.getDayOfYear();
            case DAY -> time.getDayOfMonth();
            case WEEKDAY -> time.get(weeks.dayOfWeek());
            case HOUR -> time.getHour();
            case MINUTE -> time.getMinute();
            case SECOND -> time.getSecond();
        };
    }

    private LocalDateTime start(LocalDateTime time, DayOfWeek firstDay) {
        LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
        return switch (this) {
            case YEAR -> day.withDayOfYear(1);
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case MONTH -> day.withDayOfMonth(1);
            case WEEK -> day.with(TemporalAdjusters.previousOrSame(firstDay));
            case DAY_OF_YEAR, DAY, WEEKDAY, HOUR, MINUTE, SECOND -> time.truncatedTo(unit);
        };
    }
}
