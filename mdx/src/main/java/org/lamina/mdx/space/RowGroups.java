package org.lamina.mdx.space;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;

/** The distinct rows of some columns of integers, numbered in the order in which they first appear. */
public final class RowGroups {
    private static final int FIRST_CAPACITY = 16;
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private final int[][] columns;
    private final int[] groupOfRow;
    private final IntArrayList firstRows = new IntArrayList();

    /** Open addressing. Each entry is a group plus one, or 0 where free. */
    private int[] table = new int[FIRST_CAPACITY];

    public RowGroups(int[][] columns, int rows) {
        this.columns = columns;
        groupOfRow = new int[rows];
        for (int row = 0; row < rows; row++) {
            int slot = slot(columns, row);
            if (table[slot] == 0) {
                firstRows.add(row);
                table[slot] = firstRows.size();
            }
            groupOfRow[row] = table[slot] - 1;
            if (firstRows.size() * 2 > table.length) {
                grow();
            }
        }
    }

    /** Groups rows that hold the very same object. */
    public static RowGroups byIdentity(Object[] values) {
        IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
        int[] column = new int[values.length];
        for (int row = 0; row < values.length; row++) {
            column[row] = row > 0 && values[row] == values[row - 1]
                    ? column[row - 1]
                    : numbers.computeIfAbsent(values[row], absent -> numbers.size());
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
        return table[slot(other, row)] - 1;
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

    private int slot(int[][] probe, int row) {
        int hash = 0;
        for (int[] column : probe) {
            hash = (Integer.rotateLeft(hash, 13) ^ column[row]) * GOLDEN_RATIO;
        }
        int mask = table.length - 1;
        int slot = (hash ^ hash >>> 16) & mask;
        while (table[slot] != 0 && !same(firstRows.getInt(table[slot] - 1), probe, row)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean same(int ownRow, int[][] probe, int row) {
        for (int column = 0; column < columns.length; column++) {
            if (columns[column][ownRow] != probe[column][row]) {
                return false;
            }
        }
        return true;
    }

    private void grow() {
        table = new int[table.length * 4];
        for (int group = 0; group < count(); group++) {
            table[slot(columns, firstRow(group))] = group + 1;
        }
    }
}
