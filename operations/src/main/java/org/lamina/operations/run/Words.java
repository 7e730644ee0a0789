package org.lamina.operations.run;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;

/** Phrases that reports share. */
public final class Words {
    /** As many as a month can have. */
    private static final int MOST_RANGES = 16;

    private Words() {}

    /** Such as "1 row" or "2,500 rows". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Such as "3.2 MB". */
    public static String bytes(long bytes) {
        int thousands = Math.min(4, (Long.toString(bytes).length() - 1) / 3);
        return thousands == 0
                ? count(bytes, "byte")
                : String.format(
                        Locale.ROOT, "%.1f %cB", bytes / Math.pow(1000, thousands), "kMGT".charAt(thousands - 1));
    }

    /** The days, with those in a row joined: "2024-01-02, 2024-01-05..2024-01-09". */
    public static String days(SortedSet<Long> epochDays) {
        RangeSet<Long> ranges = TreeRangeSet.create();
        epochDays.forEach(day -> ranges.add(Range.closedOpen(day, day + 1)));
        List<String> texts = ranges.asRanges().stream().map(Words::range).toList();
        return texts.size() <= MOST_RANGES
                ? String.join(", ", texts)
                : count(epochDays.size(), "day") + " in " + range(ranges.span());
    }

    private static String range(Range<Long> days) {
        LocalDate first = LocalDate.ofEpochDay(days.lowerEndpoint());
        LocalDate last = LocalDate.ofEpochDay(days.upperEndpoint() - 1);
        return first.equals(last) ? first.toString() : first + ".." + last;
    }
}
