package org.lamina.loader.key;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Rows;

/** A hash table over some of a load's rows, which are its numbered entries. Once linked, threads may share it. */
final class KeyTable {
    /** Decides between two entries with the same key. */
    @FunctionalInterface
    interface Duplicates {
        /** Whether the newcomer takes the place of the holder. */
        boolean replaces(int newcomer, int holder);
    }

    static final int NONE = -1;

    private final RowKey key;
    private final List<MarkedRows> runs;
    private final LongArrayList hashes;
    /** A run's index in the high half and the row in the low. */
    private final LongArrayList refs;
    /** Linear probing; a slot holds an entry plus one. */
    private int[] slots = {};

    KeyTable(RowKey key, List<MarkedRows> runs, int expected) {
        this.key = key;
        this.runs = runs;
        this.hashes = new LongArrayList(expected);
        this.refs = new LongArrayList(expected);
    }

    void add(long hash, int run, int row) {
        hashes.add(hash);
        refs.add((long) run << Integer.SIZE | row);
    }

    int size() {
        return hashes.size();
    }

    long hash(int entry) {
        return hashes.getLong(entry);
    }

    RowRef ref(int entry) {
        long ref = refs.getLong(entry);
        return new RowRef(runs.get((int) (ref >>> Integer.SIZE)), (int) ref);
    }

    /** Makes one entry the holder of each key. */
    void link(Duplicates duplicates) {
        slots = new int[2 * size() + 1];
        for (int entry = 0; entry < size(); entry++) {
            RowRef ref = ref(entry);
            int slot = slotOf(hash(entry), ref.rows(), ref.row());
            if (slots[slot] == 0 || duplicates.replaces(entry, slots[slot] - 1)) {
                slots[slot] = entry + 1;
            }
        }
    }

    /** The holder of a row's key, or {@link #NONE}. */
    int find(long hash, Rows rows, int row) {
        return slots[slotOf(hash, rows, row)] - 1;
    }

    /** The holders, in nearly the order in which a {@link KeyIndex} lays out their keys. */
    int[] holders() {
        return IntStream.of(slots)
                .filter(slot -> slot != 0)
                .map(slot -> slot - 1)
                .toArray();
    }

    private int slotOf(long hash, Rows rows, int row) {
        int slot = RowKey.place(hash, slots.length);
        while (slots[slot] != 0 && !holds(slots[slot] - 1, hash, rows, row)) {
            slot = slot + 1 == slots.length ? 0 : slot + 1;
        }
        return slot;
    }

    private boolean holds(int entry, long hash, Rows rows, int row) {
        if (hash(entry) != hash) {
            return false;
        }
        RowRef ref = ref(entry);
        return key.matches(ref.rows(), ref.row(), rows, row);
    }
}
