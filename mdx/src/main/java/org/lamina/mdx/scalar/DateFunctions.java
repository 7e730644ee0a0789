package org.lamina.mdx.scalar;

import static org.lamina.mdx.scalar.ScalarType.DATE;
import static org.lamina.mdx.scalar.ScalarType.INTEGER;
import static org.lamina.mdx.scalar.ScalarType.LOGICAL;
import static org.lamina.mdx.scalar.ScalarType.NUMBER;
import static org.lamina.mdx.scalar.ScalarType.TEXT;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import org.lamina.mdx.format.SerialDates;

/** Dates and times, all in the model's zone. Days of the week are numbered from Sunday, which is 1. */
final class DateFunctions {
    private static final int DAYS_IN_WEEK = 7;
    private static final int LAST_YEAR = 9999;

    /** For each way to choose a year's first week, how many of its days must lie in the year. */
    private static final List<Integer> DAYS_IN_FIRST_WEEK = List.of(1, 1, 4, 7);

    private DateFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(DATE, "Date", List.of(), "Today.", call -> day(call.now())),
                ScalarFunction.of(
                        DATE,
                        "DateAdd",
                        List.of(TEXT, NUMBER, DATE),
                        "A date moved by a number of intervals.",
                        call -> DateInterval.of(call)
                                .add(call.date(2), call.decimal(1).doubleValue())),
                ScalarFunction.of(
                                INTEGER,
                                "DateDiff",
                                List.of(TEXT, DATE, DATE, INTEGER, INTEGER),
                                "How many intervals start between two dates.",
                                call -> DateInterval.of(call).between(call.date(1), call.date(2), firstDay(call, 3)))
                        .requiring(3),
                ScalarFunction.of(
                                INTEGER,
                                "DatePart",
                                List.of(TEXT, DATE, INTEGER, INTEGER),
                                "The number of the interval in which a date falls.",
                                call -> DateInterval.of(call).part(call.date(1), weeks(call, 2)))
                        .requiring(2),
                ScalarFunction.of(
                        DATE,
                        "DateSerial",
                        List.of(INTEGER, INTEGER, INTEGER),
                        "The date with a year, month and day. Months and days carry over.",
                        DateFunctions::dateSerial),
                ScalarFunction.of(
                        DATE, "DateValue", List.of(DATE), "A date without its time.", call -> day(call.date(0))),
                part("Day", "The day of the month.", DateInterval.DAY),
                part("Hour", "The hour, from 0 to 23.", DateInterval.HOUR),
                part("Minute", "The minute.", DateInterval.MINUTE),
                part("Month", "The month, from 1 to 12.", DateInterval.MONTH),
                ScalarFunction.of(
                                TEXT,
                                "MonthName",
                                List.of(INTEGER, LOGICAL),
                                "The name of a month, in full or abbreviated.",
                                call -> Month.of(call.integer(0, 1, 12)).getDisplayName(style(call), Locale.US))
                        .requiring(1),
                ScalarFunction.of(
                        DATE, "Now", List.of(), "The date and time at which the statement started.", Arguments::now),
                part("Second", "The second.", DateInterval.SECOND),
                ScalarFunction.of(DATE, "Time", List.of(), "The present time of day.", call -> timeOfDay(call.now())),
                ScalarFunction.of(
                        NUMBER,
                        "Timer",
                        List.of(),
                        "The seconds since midnight.",
                        call -> call.now().toLocalTime().toNanoOfDay() / 1e9),
                ScalarFunction.of(
                        DATE,
                        "TimeSerial",
                        List.of(INTEGER, INTEGER, INTEGER),
                        "The time with an hour, minute and second. They carry over.",
                        DateFunctions::timeSerial),
                ScalarFunction.of(
                        DATE, "TimeValue", List.of(DATE), "A time without its date.", call -> timeOfDay(call.date(0))),
                ScalarFunction.of(
                                INTEGER,
                                "Weekday",
                                List.of(DATE, INTEGER),
                                "The day of the week, counted from Sunday or from the given day.",
                                call -> DateInterval.WEEKDAY.part(call.date(0), weeks(call, 1)))
                        .requiring(1),
                ScalarFunction.of(
                                TEXT,
                                "WeekdayName",
                                List.of(INTEGER, LOGICAL, INTEGER),
                                "The name of a day of the week, in full or abbreviated.",
                                call -> firstDay(call, 2)
                                        .plus(call.integer(0, 1, DAYS_IN_WEEK) - 1L)
                                        .getDisplayName(style(call), Locale.US))
                        .requiring(1),
                part("Year", "The year.", DateInterval.YEAR));
    }

    private static ScalarFunction part(String name, String description, DateInterval interval) {
        return ScalarFunction.of(
                INTEGER,
                name,
                List.of(DATE),
                description,
                call -> interval.part(call.date(0), WeekFields.SUNDAY_START));
    }

    private static LocalDateTime day(LocalDateTime time) {
        return time.truncatedTo(ChronoUnit.DAYS);
    }

    private static LocalDateTime timeOfDay(LocalDateTime time) {
        return time.with(SerialDates.DAY_ZERO);
    }

    private static LocalDateTime dateSerial(Arguments call) {
        return LocalDate.of(call.integer(0, 1, LAST_YEAR), 1, 1)
                .plusMonths(count(call, 1) - 1)
                .plusDays(count(call, 2) - 1)
                .atStartOfDay();
    }

    private static LocalDateTime timeSerial(Arguments call) {
        return SerialDates.DAY_ZERO
                .atStartOfDay()
                .plusHours(count(call, 0))
                .plusMinutes(count(call, 1))
                .plusSeconds(count(call, 2));
    }

    private static long count(Arguments call, int index) {
        return call.decimal(index).toBigInteger().intValueExact();
    }

    private static TextStyle style(Arguments call) {
        return call.flag(1) ? TextStyle.SHORT : TextStyle.FULL;
    }

    /** Zero asks for the usual first day. */
    private static DayOfWeek firstDay(Arguments call, int index) {
        return DayOfWeek.SUNDAY.plus(Math.max(0, call.integer(index, 0, DAYS_IN_WEEK, 0) - 1));
    }

    private static WeekFields weeks(Arguments call, int index) {
        return WeekFields.of(
                firstDay(call, index),
                DAYS_IN_FIRST_WEEK.get(call.integer(index + 1, 0, DAYS_IN_FIRST_WEEK.size() - 1, 0)));
    }
}
