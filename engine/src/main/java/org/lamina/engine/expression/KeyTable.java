package org.lamina.engine.expression;

import java.util.Arrays;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Numbers distinct keys of a fixed number of longs from 0, in order of arrival. Keys come as parallel arrays. */
public final class KeyTable {
    private static final int FIRST_CAPACITY = 64;
    private static final int MOST_WORDS = 1 << 29;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final int width;
    private final MemoryBudget budget;
    private long[] keys = {};
    /** Linear probing, at most half full; a slot holds a key's number plus one. */
    private int[] slots = {};

    private int size;

    public KeyTable(int width, MemoryBudget budget) {
        this.width = width;
        this.budget = budget;
        resize(FIRST_CAPACITY);
    }

    public int size() {
        return size;
    }

    public long word(int number, int word) {
        return keys[number * width + word];
    }

    public boolean contains(long[][] words, int at) {
        return slots[slotOf(words, at)] != 0;
    }

    /** Returns the key's number. */
    public int add(long[][] words, int at) {
        int slot = slotOf(words, at);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        for (int word = 0; word < width; word++) {
            keys[size * width + word] = words[word][at];
        }
        slots[slot] = ++size;
        if (2 * size == slots.length) {
            resize(2 * size);
        }
        return size - 1;
    }

    private int slotOf(long[][] words, int at) {
        int mask = slots.length - 1;
        if (width == 1) {
            long key = words[0][at];
            int slot = home(mix(0, key));
            while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
                slot = (slot + 1) & mask;
            }
            return slot;
        }
        long hash = 0;
        for (int word = 0; word < width; word++) {
            hash = mix(hash, words[word][at]);
        }
        int slot = home(hash);
        while (slots[slot] != 0 && !same(slots[slot] - 1, words, at)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean same(int number, long[][] words, int at) {
        for (int word = 0; word < width; word++) {
            if (keys[number * width + word] != words[word][at]) {
                return false;
            }
        }
        return true;
    }

    private void resize(int capacity) {
        if ((long) capacity * Math.max(1, width) > MOST_WORDS) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED, "The query has over " + size + " groups or distinct values.");
        }
        budget.reserve((long) (capacity - slots.length / 2) * (width + 1) * Long.BYTES);
        keys = Arrays.copyOf(keys, capacity * width);
        slots = new int[2 * capacity];
        for (int number = 0; number < size; number++) {
            long hash = 0;
            for (int word = 0; word < width; word++) {
                hash = mix(hash, word(number, word));
            }
            int slot = home(hash);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = number + 1;
        }
    }

    private static long mix(long hash, long word) {
        long mixed = (hash + word) * GOLDEN_RATIO;
        return (mixed ^ (mixed >>> 32)) * GOLDEN_RATIO;
    }

    private int home(long hash) {
        return (int) (hash >>> 32) & (slots.length - 1);
    }
}
