package org.lamina.loader.key;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;

/**
 * Finds the row of a key in one segment. A Bloom filter of one word a key turns away nearly every absent key with one
 * read. A hash table of row numbers answers for the rest, so that a false alarm does not cost a scan.
 */
public final class KeyIndex {
    /** A smaller segment is scanned as quickly. */
    private static final int FROM_ROWS = 1024;

    private static final int KEYS_PER_FILTER_WORD = 5;
    private static final int ROW_BITS = Integer.numberOfTrailingZeros(Segment.MAX_ROWS);
    private static final int ROW_MASK = Segment.MAX_ROWS - 1;
    private static final String FILTER_PREFIX = "keyFilter.";
    private static final String SLOTS_PREFIX = "keySlots.";

    private final Segment segment;
    private final String name;
    private final ByteBuffer filter;
    private final int words;

    private KeyIndex(Segment segment, String name, ByteBuffer filter) {
        this.segment = segment;
        this.name = name;
        this.filter = filter;
        this.words = filter.limit() / Long.BYTES;
    }

    static Optional<KeyIndex> of(Segment segment, UniqueKey key) {
        String name = name(key);
        return segment.attachment(FILTER_PREFIX + name).map(filter -> new KeyIndex(segment, name, filter));
    }

    /** The attachments that index a segment's rows. */
    public static Map<String, ByteBuffer> build(UniqueKey key, int count, IntFunction<long[]> valuesOfColumn) {
        if (count < FROM_ROWS) {
            return Map.of();
        }
        long[] hashes = key.rowKey().hashes(count, valuesOfColumn);
        long[] leading = valuesOfColumn.apply(key.leadingColumn());
        long storedNull = key.storedNull();
        long[] filter = new long[count / KEYS_PER_FILTER_WORD];
        int[] slots = new int[count + count / 3];
        for (int row = 0; row < count; row++) {
            if (leading[row] != storedNull) {
                long hash = hashes[row];
                filter[RowKey.place(hash, filter.length)] |= filterBits(hash);
                int slot = RowKey.place(hash, slots.length);
                while (slots[slot] != 0) {
                    slot = slot + 1 == slots.length ? 0 : slot + 1;
                }
                slots[slot] = tag(hash) | row;
            }
        }
        ByteBuffer filterBytes = buffer(filter.length * Long.BYTES);
        filterBytes.asLongBuffer().put(filter);
        ByteBuffer slotBytes = buffer(slots.length * Integer.BYTES);
        slotBytes.asIntBuffer().put(slots);
        return Map.of(FILTER_PREFIX + name(key), filterBytes, SLOTS_PREFIX + name(key), slotBytes);
    }

    boolean mayHold(long hash) {
        long bits = filterBits(hash);
        return (filter.getLong(RowKey.place(hash, words) * Long.BYTES) & bits) == bits;
    }

    /** Gives every row whose key may have the hash. */
    void forEachCandidate(long hash, IntConsumer row) {
        ByteBuffer slots = segment.attachment(SLOTS_PREFIX + name).orElseThrow();
        int count = slots.limit() / Integer.BYTES;
        for (int slot = RowKey.place(hash, count); ; slot = slot + 1 == count ? 0 : slot + 1) {
            int entry = slots.getInt(slot * Integer.BYTES);
            if (entry == 0) {
                return;
            }
            if ((entry & ~ROW_MASK) == tag(hash)) {
                row.accept(entry & ROW_MASK);
            }
        }
    }

    /** Four bits, each chosen by six bits of the hash's high half. */
    private static long filterBits(long hash) {
        return 1L << (hash >>> 32) | 1L << (hash >>> 38) | 1L << (hash >>> 44) | 1L << (hash >>> 50);
    }

    /** The hash's top bits, above the row number and never zero. */
    private static int tag(long hash) {
        return ((int) (hash >>> Integer.SIZE) & ~ROW_MASK) | 1 << ROW_BITS;
    }

    private static String name(UniqueKey key) {
        return key.columns().stream().map(StoredColumn::field).collect(Collectors.joining("+"));
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
