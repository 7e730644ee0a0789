package org.lamina.loader.segment;

import com.google.common.math.LongMath;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lamina.loader.rows.Partitioning;
import org.lamina.loader.rows.RowValue;
import org.lamina.loader.rows.Rows;
import org.lamina.store.file.StoredValues;

/** Cuts sorted runs into the rows of each month, and those into the rows of each segment, reading few values. */
final class SortedCuts {
    private SortedCuts() {}

    static SortedMap<Optional<YearMonth>, List<Slice>> byMonth(List<Rows> sortedRuns, Partitioning partitioning) {
        SortedMap<Optional<YearMonth>, List<Slice>> months = new TreeMap<>(Partitioning.MONTH_ORDER);
        for (Rows run : sortedRuns) {
            Slice rest = new Slice(run, 0, run.count());
            while (rest.count() > 0) {
                Optional<YearMonth> month =
                        partitioning.month(partitioning.value().get(run, rest.from()));
                int count = rest.countUpTo(partitioning.value(), partitioning.lastValueOf(month));
                months.computeIfAbsent(month, _ -> new ArrayList<>()).add(rest.take(count));
                rest = rest.skip(count);
            }
        }
        return months;
    }

    /** The fewest parts of about equal size, such that no value in one is greater than any in the next. */
    static List<List<Slice>> intoParts(List<Slice> month, RowValue value, int mostRows) {
        List<List<Slice>> parts = new ArrayList<>();
        List<Slice> rest = new ArrayList<>(month);
        for (long left = (Slice.total(month) + mostRows - 1) / mostRows; left > 1; left--) {
            parts.add(takeLeast(rest, value, Slice.total(rest) / left));
        }
        parts.add(rest);
        return parts;
    }

    /** Moves the rows with the least values out of the list. */
    private static List<Slice> takeLeast(List<Slice> slices, RowValue value, long wanted) {
        long bound = valueAtRank(slices, value, wanted);
        int[] below = slices.stream()
                .mapToInt(slice -> bound == StoredValues.NULL ? 0 : slice.countUpTo(value, bound - 1))
                .toArray();
        long tiesWanted = wanted - IntStream.of(below).sum();
        List<Slice> taken = new ArrayList<>();
        for (int index = 0; index < below.length; index++) {
            Slice slice = slices.get(index);
            int ties = (int) Math.min(tiesWanted, slice.countUpTo(value, bound) - below[index]);
            tiesWanted -= ties;
            taken.add(slice.take(below[index] + ties));
            slices.set(index, slice.skip(below[index] + ties));
        }
        slices.removeIf(slice -> slice.count() == 0);
        return taken;
    }

    /** The least value that the given number of rows do not exceed. */
    private static long valueAtRank(List<Slice> slices, RowValue value, long rank) {
        long low = slices.stream()
                .mapToLong(slice -> value.get(slice.rows(), slice.from()))
                .min()
                .orElseThrow();
        long high = slices.stream()
                .mapToLong(slice -> value.get(slice.rows(), slice.to() - 1))
                .max()
                .orElseThrow();
        while (low < high) {
            long middle = LongMath.mean(low, high);
            if (slices.stream()
                            .mapToLong(slice -> slice.countUpTo(value, middle))
                            .sum()
                    >= rank) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
