package org.lamina.engine.group;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;

/** Sums doubles and keeps what each addition rounds away, so that the order of rows hardly ever shows. */
final class DoubleSum extends Accumulator {
    private double[] totals = {};
    private double[] errors = {};
    private boolean[] seen = {};

    @Override
    void grow(int capacity) {
        totals = Arrays.copyOf(totals, capacity);
        errors = Arrays.copyOf(errors, capacity);
        seen = Arrays.copyOf(seen, capacity);
    }

    @Override
    void add(int[] groups, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            if (values[i] != StoredValues.NULL) {
                addOne(groups[i], StoredValues.toDouble(values[i]));
            }
        }
    }

    @Override
    void absorb(Accumulator other, int[] groupOfOther) {
        DoubleSum sums = (DoubleSum) other;
        for (int group = 0; group < groupOfOther.length; group++) {
            if (sums.seen[group]) {
                addOne(groupOfOther[group], sums.totals[group]);
                errors[groupOfOther[group]] += sums.errors[group];
            }
        }
    }

    @Override
    public Optional<long[]> partials(int groups) {
        return Optional.of(IntStream.range(0, groups).mapToLong(this::stored).toArray());
    }

    @Override
    public ResultColumn result(DataType type) {
        return StoredResult.of(type, this::stored);
    }

    private void addOne(int group, double value) {
        double before = totals[group];
        double after = before + value;
        double added = after - before;
        errors[group] += (before - (after - added)) + (value - added);
        totals[group] = after;
        seen[group] = true;
    }

    private long stored(int group) {
        double total = Double.isFinite(totals[group]) ? totals[group] + errors[group] : totals[group];
        return seen[group] ? StoredValues.ofDouble(total) : StoredValues.NULL;
    }
}
