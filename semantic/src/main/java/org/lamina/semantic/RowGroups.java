package org.lamina.semantic;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The distinct rows of some columns of integers, numbered in the order in which they first appear. */
public final class RowGroups {
    /** Keys are looked up in a plain array while it has no more than so many places for each row. */
    private static final int PLACES_PER_ROW = 8;

    private static final int FEW_PLACES = 256;

    /** Where a key would not fit a long, this numbers all columns but the last, and its groups stand for them. */
    private final @Nullable RowGroups leading;

    private final int[] lows;
    private final long[] spans;
    private final int[] groupOfRow;
    private final IntArrayList firstRows = new IntArrayList();

    /** By key, the group plus one; 0 for a key that no row has. One of the two is used. */
    private final int[] places;

    private final Long2IntOpenHashMap hashed;

    public RowGroups(int[][] columns, int rows) {
        int last = columns.length - 1;
        boolean fits = columns.length <= 1 || keyCount(columns, rows) < Long.MAX_VALUE / 2.0;
        leading = fits ? null : new RowGroups(Arrays.copyOf(columns, last), rows);
        int[][] own = leading == null ? columns : new int[][] {leading.groupOfRow, columns[last]};
        lows = new int[own.length];
        spans = new long[own.length];
        double keys = measure(own, rows, lows, spans);
        boolean isDirect = keys <= (double) rows * PLACES_PER_ROW + FEW_PLACES;
        places = isDirect ? new int[(int) keys] : IntArrays.EMPTY_ARRAY;
        hashed = new Long2IntOpenHashMap(0);
        groupOfRow = new int[rows];
        for (int row = 0; row < rows; row++) {
            long key = key(own, row);
            int known = isDirect ? places[(int) key] : hashed.putIfAbsent(key, firstRows.size() + 1);
            if (known == 0) {
                firstRows.add(row);
                known = firstRows.size();
                if (isDirect) {
                    places[(int) key] = known;
                }
            }
            groupOfRow[row] = known - 1;
        }
    }

    /** Groups rows that hold the very same object. */
    @SuppressWarnings("ReferenceEquality")
    public static RowGroups byIdentity(Object[] values) {
        IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
        int[] column = new int[values.length];
        for (int row = 0; row < values.length; row++) {
            column[row] = row > 0 && values[row] == values[row - 1]
                    ? column[row - 1]
                    : numbers.computeIfAbsent(values[row], _ -> numbers.size());
        }
        return new RowGroups(new int[][] {column}, values.length);
    }

    public int count() {
        return firstRows.size();
    }

    /** Do not change the array. */
    public int[] groupOfRow() {
        return groupOfRow;
    }

    public int firstRow(int group) {
        return firstRows.getInt(group);
    }

    public int[] firstRows() {
        return firstRows.toIntArray();
    }

    /** The group that equals a row of other columns, or -1. */
    public int find(int[][] other, int row) {
        long key = leading == null
                ? key(other, row)
                : key(
                        new int[][] {
                            {leading.find(Arrays.copyOf(other, other.length - 1), row)}, {other[other.length - 1][row]}
                        },
                        0);
        if (key < 0) {
            return -1;
        }
        return (places.length > 0 ? places[(int) key] : hashed.get(key)) - 1;
    }

    /** The rows of each group, ascending. */
    public int[][] rowsByGroup() {
        int[] left = new int[count()];
        for (int group : groupOfRow) {
            left[group]++;
        }
        int[][] rows = new int[count()][];
        Arrays.setAll(rows, group -> new int[left[group]]);
        for (int row = groupOfRow.length - 1; row >= 0; row--) {
            int group = groupOfRow[row];
            rows[group][--left[group]] = row;
        }
        return rows;
    }

    public static int[] gather(int[] column, int[] rows) {
        int[] gathered = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            gathered[i] = column[rows[i]];
        }
        return gathered;
    }

    /** A row's values as the digits of one number, or -1 if one lies outside its column's range. */
    private long key(int[][] columns, int row) {
        long key = 0;
        for (int column = 0; column < lows.length; column++) {
            long digit = (long) columns[column][row] - lows[column];
            if (digit < 0 || digit >= spans[column]) {
                return -1;
            }
            key = key * spans[column] + digit;
        }
        return key;
    }

    private static double keyCount(int[][] columns, int rows) {
        return measure(columns, rows, new int[columns.length], new long[columns.length]);
    }

    /** Fills in the range of each column, and returns the number of keys that those allow. */
    private static double measure(int[][] columns, int rows, int[] lows, long[] spans) {
        double keys = 1;
        for (int column = 0; column < columns.length; column++) {
            int[] values = columns[column];
            int low = rows == 0 ? 0 : values[0];
            int high = low;
            for (int row = 0; row < rows; row++) {
                low = Math.min(low, values[row]);
                high = Math.max(high, values[row]);
            }
            lows[column] = low;
            spans[column] = (long) high - low + 1;
            keys *= (double) spans[column];
        }
        return keys;
    }
}
