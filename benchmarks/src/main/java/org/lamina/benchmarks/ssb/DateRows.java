package org.lamina.benchmarks.ssb;

import static org.lamina.benchmarks.ssb.Scale.FIRST_DAY;
import static org.lamina.benchmarks.ssb.Scale.LAST_CALENDAR_DAY;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The date dimension: seven years of days, in weeks that start on Sunday. */
public final class DateRows {
    private static final Set<MonthDay> HOLIDAYS = Set.of(
            MonthDay.of(1, 1),
            MonthDay.of(2, 20),
            MonthDay.of(4, 20),
            MonthDay.of(5, 20),
            MonthDay.of(7, 20),
            MonthDay.of(8, 20),
            MonthDay.of(9, 20),
            MonthDay.of(10, 20),
            MonthDay.of(11, 20),
            MonthDay.of(12, 24));

    private DateRows() {}

    static Stream<List<Object>> all() {
        return FIRST_DAY.datesUntil(LAST_CALENDAR_DAY.plusDays(1)).map(DateRows::row);
    }

    /** Such as 19980327. */
    public static int key(LocalDate day) {
        return monthNumber(day) * 100 + day.getDayOfMonth();
    }

    /** Such as 199803. */
    public static int monthNumber(LocalDate day) {
        return day.getYear() * 100 + day.getMonthValue();
    }

    /** Such as Mar1998. */
    static String monthName(LocalDate day) {
        return format(day, "MMMyyyy");
    }

    private static List<Object> row(LocalDate day) {
        DayOfWeek weekday = day.getDayOfWeek();
        return List.of(
                key(day),
                format(day, "MMMM d, yyyy"),
                format(day, "EEEE"),
                format(day, "MMMM"),
                day.getYear(),
                monthNumber(day),
                monthName(day),
                weekday.getValue() % 7 + 1,
                day.getDayOfMonth(),
                day.getDayOfYear(),
                day.getMonthValue(),
                day.getDayOfYear() / 7 + 1,
                season(day),
                flag(weekday == DayOfWeek.SATURDAY),
                flag(day.getDayOfMonth() == day.lengthOfMonth()),
                flag(HOLIDAYS.contains(MonthDay.from(day))),
                flag(weekday != DayOfWeek.SATURDAY && weekday != DayOfWeek.SUNDAY),
                day);
    }

    private static String season(LocalDate day) {
        return switch (day.getMonth()) {
            case JANUARY, FEBRUARY, MARCH -> "Winter";
            case APRIL -> "Spring";
            case MAY, JUNE, JULY, AUGUST -> "Summer";
            case SEPTEMBER, OCTOBER -> "Fall";
            case NOVEMBER, DECEMBER -> "Christmas";
        };
    }

    private static String format(LocalDate day, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(day);
    }

    private static int flag(boolean set) {
        return set ? 1 : 0;
    }
}
