package org.lamina.engine.group;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.file.StoredValues;

/** Sums whole numbers and decimals. A total that passes 64 bits carries into a second long, so it never wraps. */
final class ExactSum extends Accumulator {
    /** A block of values below this size has no NULL, and cannot overflow. */
    private static final long SAFE_IN_A_BLOCK = (1L << 62) / Rows.CAPACITY;

    private long[] totals = {};
    private long[] carries = {};
    private boolean[] seen = {};

    @Override
    void grow(int capacity) {
        totals = Arrays.copyOf(totals, capacity);
        carries = Arrays.copyOf(carries, capacity);
        seen = Arrays.copyOf(seen, capacity);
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
    void addToOne(int group, int[] groups, long[] values, int count) {
        long sum = 0;
        long magnitudes = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
            magnitudes |= values[i] + SAFE_IN_A_BLOCK;
        }
        if (magnitudes >= 0 && magnitudes < 2 * SAFE_IN_A_BLOCK) {
            addOne(group, sum);
        } else {
            super.addToOne(group, groups, values, count);
        }
    }

    @Override
    void absorb(Accumulator other, int[] groupOfOther) {
        ExactSum sums = (ExactSum) other;
        for (int group = 0; group < groupOfOther.length; group++) {
            if (sums.seen[group]) {
                addOne(groupOfOther[group], sums.totals[group]);
                carries[groupOfOther[group]] += sums.carries[group];
            }
        }
    }

    @Override
    public Optional<long[]> partials(int groups) {
        long[] partials = new long[groups];
        for (int group = 0; group < groups; group++) {
            if (isWide(group)) {
                return Optional.empty();
            }
            partials[group] = narrow(group);
        }
        return Optional.of(partials);
    }

    @Override
    public ResultColumn result(DataType type) {
        StoredResult narrow = StoredResult.of(type, this::narrow);
        return new ResultColumn() {
            @Override
            public DataType type() {
                return type;
            }

            @Override
            public @Nullable Object value(int group) {
                if (isWide(group) && type.kind() != Kind.DECIMAL) {
                    throw new LaminaException(
                            ErrorCode.BAD_VALUE, "The sum " + wide(group, type) + " does not fit " + type + ".");
                }
                return isWide(group) ? wide(group, type) : narrow.value(group);
            }

            @Override
            public boolean isNull(int group) {
                return !seen[group];
            }

            @Override
            public double doubleValue(int group) {
                return isWide(group) ? wide(group, type).doubleValue() : narrow.doubleValue(group);
            }

            @Override
            public long identity(int group) {
                return group;
            }
        };
    }

    private void addOne(int group, long value) {
        long before = totals[group];
        long after = before + value;
        if (((before ^ after) & (value ^ after)) < 0) {
            carries[group] += Long.signum(value);
        }
        totals[group] = after;
        seen[group] = true;
    }

    private boolean isWide(int group) {
        return carries[group] != 0 || totals[group] == StoredValues.NULL;
    }

    private long narrow(int group) {
        return seen[group] ? totals[group] : StoredValues.NULL;
    }

    private BigDecimal wide(int group, DataType type) {
        return new BigDecimal(
                BigInteger.valueOf(carries[group]).shiftLeft(Long.SIZE).add(BigInteger.valueOf(totals[group])),
                type.scale());
    }
}
