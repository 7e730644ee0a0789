package org.lamina.mdx.eval;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lamina.model.type.Values;

/** How values sort: empty ones first, then numbers, then text without regard to case, and dates. */
public final class ValueOrder {
    private ValueOrder() {}

    public static int compare(Scalars left, int leftRow, Scalars right, int rightRow) {
        if (left.isEmpty(leftRow) || right.isEmpty(rightRow)) {
            return Boolean.compare(right.isEmpty(rightRow), left.isEmpty(leftRow));
        }
        if (!left.isObject(leftRow) || !right.isObject(rightRow)) {
            return left.isObject(leftRow) || right.isObject(rightRow)
                    ? Boolean.compare(left.isObject(leftRow), right.isObject(rightRow))
                    : Double.compare(left.number(leftRow) + 0.0, right.number(rightRow) + 0.0);
        }
        return comparableText(left, leftRow).compareToIgnoreCase(comparableText(right, rightRow));
    }

    /** Text as it is, and a date as text that sorts as dates do. */
    public static String comparableText(Scalars values, int row) {
        return values.value(row) instanceof LocalDate day ? Values.toText(day.atStartOfDay()) : values.text(row);
    }

    /** The positions of some values, counted from the first, in their order. Equal ones keep theirs. */
    public static int[] sort(Scalars values, int start, int count, boolean descending) {
        int[] order = IntStream.range(0, count).toArray();
        int sign = descending ? -1 : 1;
        IntArrays.stableSort(order, (one, other) -> sign * compare(values, start + one, values, start + other));
        return order;
    }

    /** The first so many of {@link #sort}, without sorting the others. */
    public static int[] first(Scalars values, int start, int count, boolean descending, int wanted) {
        if (wanted * 8L > count) {
            return Arrays.copyOf(sort(values, start, count, descending), Math.min(wanted, count));
        }
        int sign = descending ? -1 : 1;
        IntHeapPriorityQueue worstFirst = new IntHeapPriorityQueue((one, other) -> {
            int order = sign * compare(values, start + other, values, start + one);
            return order == 0 ? Integer.compare(other, one) : order;
        });
        for (int position = 0; position < count && wanted > 0; position++) {
            if (worstFirst.size() < wanted) {
                worstFirst.enqueue(position);
            } else if (sign * compare(values, start + position, values, start + worstFirst.firstInt()) < 0) {
                worstFirst.dequeueInt();
                worstFirst.enqueue(position);
            }
        }
        int[] order = new int[wanted];
        for (int place = wanted - 1; place >= 0; place--) {
            order[place] = worstFirst.dequeueInt();
        }
        return order;
    }
}
