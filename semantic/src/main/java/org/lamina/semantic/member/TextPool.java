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
        int slot = slotOf(utf8, 0, utf8.length);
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
                slots[slotOf(bytes, start(number), start(number + 1))] = number + 1;
            }
        }
        return count - 1;
    }

    int find(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return slots[slotOf(utf8, 0, utf8.length)] - 1;
    }

    String text(int number) {
        return new String(bytes, start(number), start(number + 1) - start(number), UTF_8);
    }

    /** By code point. */
    int compare(int one, int other) {
        return Arrays.compareUnsigned(bytes, start(one), start(one + 1), bytes, start(other), start(other + 1));
    }

    void trim() {
        bytes = Arrays.copyOf(bytes, starts.topInt());
        starts.trim();
    }

    private int start(int number) {
        return starts.getInt(number);
    }

    private int slotOf(byte[] utf8, int from, int to) {
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = hash * 0x01000193 + utf8[i];
        }
        int mask = slots.length - 1;
        int slot = HashCommon.murmurHash3(hash) & mask;
        while (slots[slot] != 0 && !Arrays.equals(bytes, start(slots[slot] - 1), start(slots[slot]), utf8, from, to)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
