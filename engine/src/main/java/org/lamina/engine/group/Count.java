package org.lamina.engine.group;

import java.util.Arrays;
import java.util.Optional;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;

/** Counts values that are not NULL. */
final class Count extends Accumulator {
    private long[] counts = {};

    @Override
    void grow(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
    }

    @Override
    void add(int[] groups, long[] values, int count) {
        long[] totals = counts;
        for (int i = 0; i < count; i++) {
            totals[groups[i]] += values[i] == StoredValues.NULL ? 0 : 1;
        }
    }

    @Override
    void addToOne(int group, int[] groups, long[] values, int count) {
        int nulls = 0;
        for (int i = 0; i < count; i++) {
            nulls += values[i] == StoredValues.NULL ? 1 : 0;
        }
        counts[group] += count - nulls;
    }

    @Override
    void addPartials(int[] groups, long[] partials, int count) {
        long[] totals = counts;
        for (int i = 0; i < count; i++) {
            totals[groups[i]] += partials[i];
        }
    }

    @Override
    void absorb(Accumulator other, int[] groupOfOther) {
        addPartials(groupOfOther, ((Count) other).counts, groupOfOther.length);
    }

    @Override
    public Optional<long[]> partials(int groups) {
        return Optional.of(counts);
    }

    @Override
    public ResultColumn result(DataType type) {
        return StoredResult.of(type, group -> counts[group]);
    }
}
