package org.lamina.loader.jdbc;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

/** The days from the first to the last, both included. */
public record DayRange(LocalDate first, LocalDate last) {
    /** The fewest ranges that hold exactly these days, in order. */
    public static List<DayRange> covering(Collection<LocalDate> days) {
        List<DayRange> ranges = new ArrayList<>();
        for (LocalDate day : new TreeSet<>(days)) {
            int end = ranges.size() - 1;
            if (end >= 0 && ranges.get(end).last.plusDays(1).equals(day)) {
                ranges.set(end, new DayRange(ranges.get(end).first, day));
            } else {
                ranges.add(new DayRange(day, day));
            }
        }
        return ranges;
    }

    public boolean contains(LocalDate day) {
        return !day.isBefore(first) && !day.isAfter(last);
    }

    @Override
    public String toString() {
        return first.equals(last) ? first.toString() : first + ".." + last;
    }
}
