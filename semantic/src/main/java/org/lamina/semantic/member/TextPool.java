package org.lamina.semantic.member;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Numbers distinct texts, and holds them as UTF-8 in one array: millions of names cost no object each. */
final class TextPool {
    static final int ABSENT = -1;
    private static final int MOST_BYTES = Integer.MAX_VALUE - 8;

    private byte[] bytes = new byte[64];
    private final IntArrayList starts = IntArrayList.of(0);
    /** Linear probing, at most half full; a slot holds a text's number plus one. */
    private int[] slots = new int[16];

    int add(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        int slot = slotOf(utf8);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        int start = starts.topInt();
        if (utf8.length > MOST_BYTES - start) {
            throw new LaminaException(ErrorCode.LIMIT_EXCEEDED, "The members of one level have over 2 GB of text.");
        }
        if (start + utf8.length > bytes.length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(MOST_BYTES, (start + utf8.length) * 3L / 2));
        }
        System.arraycopy(utf8, 0, bytes, start, utf8.length);
        starts.add(start + utf8.length);
        int count = starts.size() - 1;
        slots[slot] = count;
        if (2 * count >= slots.length) {
            slots = new int[2 * slots.length];
            for (int number = 0; number < count; number++) {
                int free = hash(bytes, start(number), start(number + 1)) & (slots.length - 1);
                while (slots[free] != 0) {
                    free = (free + 1) & (slots.length - 1);
                }
                slots[free] = number + 1;
            }
        }
        return count - 1;
    }

    int find(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return slots[slotOf(utf8)] - 1;
    }

    String text(int number) {
        return new String(bytes, start(number), start(number + 1) - start(number), UTF_8);
    }

    /** By code point. */
    int compare(int one, int other) {
        return Arrays.compareUnsigned(bytes, start(one), start(one + 1), bytes, start(other), start(other + 1));
    }

    /** Frees what only {@link #add} needs, and {@link #find} unless it will be called. */
    void finish(boolean searched) {
        slots = searched ? slots : new int[0];
        bytes = Arrays.copyOf(bytes, starts.topInt());
        starts.trim();
    }

    private int start(int number) {
        return starts.getInt(number);
    }

    private static int hash(byte[] utf8, int from, int to) {
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = hash * 0x01000193 + utf8[i];
        }
        return HashCommon.murmurHash3(hash);
    }

    private int slotOf(byte[] utf8) {
        int mask = slots.length - 1;
        int slot = hash(utf8, 0, utf8.length) & mask;
        while (slots[slot] != 0
                && !Arrays.equals(bytes, start(slots[slot] - 1), start(slots[slot]), utf8, 0, utf8.length)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
