package org.lamina.engine.group;

import java.util.Arrays;
import java.util.Optional;
import org.lamina.engine.expression.KeyTable;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;

/**
 * Counts distinct values exactly. Values within a known range set a bit in their group's bitset, for as many groups as
 * a fixed share of memory allows; all others go into a hash set of group and value.
 */
final class DistinctCount extends Accumulator {
    private static final long BITSET_BYTES = 64 << 20;

    private final long first;
    private final int words;
    private final long groupsWithBits;
    private final MemoryBudget budget;
    private final KeyTable pairs;
    private final long[][] pair = new long[2][1];
    private long[][] bits = {};
    private long[] counts = {};

    /** The range holds every value, if it is known. */
    DistinctCount(Optional<Frame> range, long expectedRows, MemoryBudget budget) {
        long span = range.filter(Frame::hasValues)
                .map(frame -> frame.max() - frame.min())
                .orElse(-1L);
        // Bitsets that the rows cannot begin to fill cost more to clear and count than hashing those rows.
        long bytes = Math.min(BITSET_BYTES, 64 * (expectedRows + Rows.CAPACITY));
        boolean fits = span >= 0 && span / Byte.SIZE < bytes;
        this.first = range.map(Frame::min).orElse(0L);
        this.words = fits ? (int) (span / Long.SIZE) + 1 : 0;
        this.groupsWithBits = fits ? Math.max(1, bytes / ((words + 2L) * Long.BYTES)) : 0;
        this.budget = budget;
        this.pairs = new KeyTable(2, budget);
    }

    @Override
    void grow(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
        int known = bits.length;
        bits = Arrays.copyOf(bits, (int) Math.min(capacity, groupsWithBits));
        budget.reserve((long) (bits.length - known) * words * Long.BYTES);
        for (int group = known; group < bits.length; group++) {
            bits[group] = new long[words];
        }
    }

    @Override
    void add(int[] groups, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            if (values[i] != StoredValues.NULL) {
                addOne(groups[i], values[i]);
            }
        }
    }

    @Override
    void absorb(Accumulator other, int[] groupOfOther) {
        DistinctCount sets = (DistinctCount) other;
        for (int group = 0; group < Math.min(groupOfOther.length, sets.bits.length); group++) {
            absorbBits(sets.bits[group], groupOfOther[group]);
        }
        for (int entry = 0; entry < sets.pairs.size(); entry++) {
            addOne(groupOfOther[(int) sets.pairs.word(entry, 0)], sets.pairs.word(entry, 1));
        }
    }

    @Override
    public Optional<long[]> partials(int groups) {
        return Optional.empty();
    }

    @Override
    public ResultColumn result(DataType type) {
        long[] totals = counts.clone();
        for (int group = 0; group < bits.length; group++) {
            for (long word : bits[group]) {
                totals[group] += Long.bitCount(word);
            }
        }
        return StoredResult.of(type, group -> totals[group]);
    }

    private void absorbBits(long[] others, int group) {
        for (int word = 0; word < words; word++) {
            if (group < bits.length) {
                bits[group][word] |= others[word];
            } else {
                for (long left = others[word]; left != 0; left &= left - 1) {
                    addPair(group, first + (long) word * Long.SIZE + Long.numberOfTrailingZeros(left));
                }
            }
        }
    }

    private void addOne(int group, long value) {
        if (group < bits.length) {
            long offset = value - first;
            bits[group][(int) (offset >>> 6)] |= 1L << offset;
        } else {
            addPair(group, value);
        }
    }

    private void addPair(int group, long value) {
        pair[0][0] = group;
        pair[1][0] = value;
        int known = pairs.size();
        if (pairs.add(pair, 0) == known) {
            counts[group]++;
        }
    }
}
