package org.lamina.operations.run;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import org.lamina.loader.jdbc.DayRange;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Phrases that reports share. */
public final class Words {
    private Words() {}

    /** Such as "1 row" or "2,500 rows". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    public static String month(Optional<YearMonth> month) {
        return month.map(YearMonth::toString).orElse("no month");
    }

    /** The days, with those in a row joined: "2024-01-02, 2024-01-05..2024-01-09". */
    public static String days(Collection<LocalDate> days) {
        return DayRange.covering(days).stream().map(DayRange::toString).collect(Collectors.joining(", "));
    }
}
