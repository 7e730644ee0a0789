package org.lamina.semantic.cell;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.lamina.engine.query.MemoryBudget;

/** Finds the row of a block that has some members, or -1. */
final class CellIndex {
    /** An array this much longer than the rows is still quicker to fill and to read than a hash table. */
    private static final int MOST_SLOTS_PER_ROW = 8;

    private CellIndex() {}

    /** For one thread. */
    static ToIntFunction<int[]> of(List<int[]> keys, int size) {
        int[] lowest = new int[keys.size()];
        int[] spans = new int[keys.size()];
        double slots = 1;
        for (int place = 0; place < keys.size() && size > 0; place++) {
            int[] column = keys.get(place);
            int highest = lowest[place] = column[0];
            for (int row = 1; row < size; row++) {
                lowest[place] = Math.min(lowest[place], column[row]);
                highest = Math.max(highest, column[row]);
            }
            spans[place] = highest - lowest[place] + 1;
            slots *= spans[place];
        }
        return slots <= Math.min((double) MOST_SLOTS_PER_ROW * size, Integer.MAX_VALUE / 2)
                ? direct(keys, size, lowest, spans, (int) slots)
                : hashed(keys, size);
    }

    private static ToIntFunction<int[]> direct(List<int[]> keys, int size, int[] lowest, int[] spans, int slots) {
        int[] rowOfSlot = new int[slots];
        Arrays.fill(rowOfSlot, -1);
        for (int row = 0; row < size; row++) {
            int slot = 0;
            for (int place = 0; place < spans.length; place++) {
                slot = slot * spans[place] + keys.get(place)[row] - lowest[place];
            }
            rowOfSlot[slot] = row;
        }
        return members -> {
            int slot = 0;
            for (int place = 0; place < spans.length; place++) {
                int offset = members[place] - lowest[place];
                if (offset < 0 || offset >= spans[place]) {
                    return -1;
                }
                slot = slot * spans[place] + offset;
            }
            return rowOfSlot[slot];
        };
    }

    private static ToIntFunction<int[]> hashed(List<int[]> keys, int size) {
        TupleIndex index = new TupleIndex(keys.size(), new MemoryBudget(Long.MAX_VALUE));
        index.expect(size);
        for (int row = 0; row < size; row++) {
            index.add(keys, row);
        }
        return index::find;
    }
}
