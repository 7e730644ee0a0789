package org.lamina.mdx.format;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/**
 * Dates as Visual Basic and Excel count them: days since 30 December 1899, with the time of day as the fraction. Before
 * that day the fraction still runs forwards, so -1.25 is 29 December at six in the morning.
 */
public final class SerialDates {
    public static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

    private static final double SECONDS_PER_DAY = 86_400;
    private static final long FIRST_DAY = ChronoUnit.DAYS.between(DAY_ZERO, LocalDate.of(100, 1, 1));
    private static final long LAST_DAY = ChronoUnit.DAYS.between(DAY_ZERO, LocalDate.of(9999, 12, 31));

    private SerialDates() {}

    /** Whether the number falls in the years 100 to 9999. */
    public static boolean isDate(double serial) {
        return serial > FIRST_DAY - 1 && serial < LAST_DAY + 1;
    }

    public static double toSerial(LocalDateTime timestamp) {
        long days = ChronoUnit.DAYS.between(DAY_ZERO, timestamp.toLocalDate());
        double fraction = timestamp.toLocalTime().toNanoOfDay() / 1e9 / SECONDS_PER_DAY;
        return days < 0 ? days - fraction : days + fraction;
    }

    /** To the nearest second. */
    public static LocalDateTime toTimestamp(double serial) {
        long days = (long) serial;
        return DAY_ZERO.plusDays(days)
                .atStartOfDay()
                .plusSeconds(Math.round(Math.abs(serial - days) * SECONDS_PER_DAY));
    }
}
