package org.lamina.mdx.eval;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lamina.model.type.Values;

/** How values sort: empty ones first, then numbers, then text without regard to case, and dates. */
public final class ValueOrder {
    private static final long FEW_OF_MANY = 8;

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
    private static String comparableText(Scalars values, int row) {
        return values.value(row) instanceof LocalDate day ? Values.toText(day.atStartOfDay()) : values.text(row);
    }

    /** Numbers that sort ascending as some values are to be sorted. */
    public static long[] keys(Scalars values, int start, int count, boolean descending) {
        long[] keys = new long[count];
        boolean allNumbers = true;
        for (int position = 0; position < count && allNumbers; position++) {
            allNumbers = !values.isObject(start + position);
            if (allNumbers) {
                long bits = Double.doubleToLongBits(values.number(start + position) + 0.0);
                keys[position] = values.isEmpty(start + position)
                        ? Long.MIN_VALUE
                        : bits ^ ((bits >> (Long.SIZE - 1)) & Long.MAX_VALUE);
            }
        }
        if (!allNumbers) {
            int[] order = IntStream.range(0, count).toArray();
            IntComparator byValue = (one, other) -> compare(values, start + one, values, start + other);
            IntArrays.stableSort(order, byValue);
            for (int place = 0; place < count; place++) {
                keys[order[place]] = place > 0 && byValue.compare(order[place - 1], order[place]) == 0
                        ? keys[order[place - 1]]
                        : place;
            }
        }
        for (int position = 0; descending && position < count; position++) {
            keys[position] = ~keys[position];
        }
        return keys;
    }

    /** The positions of some values, counted from the first, in their order. Equal ones keep theirs. */
    public static int[] sort(Scalars values, int start, int count, boolean descending) {
        return first(keys(values, start, count, descending), count);
    }

    /** The positions of the lowest so many keys, in order, without sorting the others. Equal ones keep their order. */
    public static int[] first(long[] keys, int wanted) {
        IntComparator byKey = (one, other) ->
                keys[one] == keys[other] ? Integer.compare(one, other) : Long.compare(keys[one], keys[other]);
        if (wanted * FEW_OF_MANY > keys.length) {
            int[] order = IntStream.range(0, keys.length).toArray();
            IntArrays.stableSort(order, byKey);
            return Arrays.copyOf(order, Math.min(wanted, keys.length));
        }
        IntHeapPriorityQueue worstFirst = new IntHeapPriorityQueue(byKey.reversed());
        for (int position = 0; position < keys.length && wanted > 0; position++) {
            if (worstFirst.size() < wanted) {
                worstFirst.enqueue(position);
            } else if (keys[position] < keys[worstFirst.firstInt()]) {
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
