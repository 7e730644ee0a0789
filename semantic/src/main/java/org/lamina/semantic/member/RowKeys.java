package org.lamina.semantic.member;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Numbers the distinct pairs of a parent's row and a key. It takes half the memory of the engine's table of keys, which
 * counts for something that is kept.
 */
final class RowKeys {
    private final IntArrayList parents = new IntArrayList();
    private final LongArrayList keys = new LongArrayList();
    /** Linear probing, at most two thirds full; a slot holds a row plus one. */
    private int[] slots = new int[16];

    int size() {
        return keys.size();
    }

    int parent(int row) {
        return parents.getInt(row);
    }

    long key(int row) {
        return keys.getLong(row);
    }

    /** The pair's row, or -1. */
    int find(int parent, long key) {
        return slots[slotOf(parent, key)] - 1;
    }

    int add(int parent, long key) {
        int slot = slotOf(parent, key);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        parents.add(parent);
        keys.add(key);
        slots[slot] = size();
        if (3L * size() > 2L * slots.length) {
            slots = new int[2 * slots.length];
            for (int row = 0; row < size(); row++) {
                int free = home(parent(row), key(row));
                while (slots[free] != 0) {
                    free = next(free);
                }
                slots[free] = row + 1;
            }
        }
        return size() - 1;
    }

    void trim() {
        parents.trim();
        keys.trim();
    }

    private int slotOf(int parent, long key) {
        int slot = home(parent, key);
        while (slots[slot] != 0 && (key(slots[slot] - 1) != key || parent(slots[slot] - 1) != parent)) {
            slot = next(slot);
        }
        return slot;
    }

    private int home(int parent, long key) {
        return (int) HashCommon.mix(HashCommon.mix(key) + parent) & (slots.length - 1);
    }

    private int next(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
