package org.lamina.loader.segment;

import java.util.List;
import org.lamina.loader.rows.RowValue;
import org.lamina.loader.rows.Rows;

/** Consecutive rows of a run, up to but not including {@code to}. */
record Slice(Rows rows, int from, int to) {
    static long total(List<Slice> slices) {
        return slices.stream().mapToLong(Slice::count).sum();
    }

    int count() {
        return to - from;
    }

    /** The first rows. */
    Slice take(int count) {
        return new Slice(rows, from, from + count);
    }

    /** All but the first rows. */
    Slice skip(int count) {
        return new Slice(rows, from + count, to);
    }

    /** In a slice that is sorted by the value, how many rows have at most the given one. */
    int countUpTo(RowValue value, long bound) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (value.get(rows, middle) <= bound) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - from;
    }
}
