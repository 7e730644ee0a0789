package org.lamina.engine.group;

import static org.lamina.store.file.StoredValues.NULL;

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

/** Sums whole numbers and decimals. A total that grows large carries into a second long, so it never wraps. */
final class ExactSum extends Accumulator {
    /** A group's sum is its carry shifted by this, plus its total. */
    private static final int CARRY_SHIFT = 61;

    private static final long SMALL = 1L << CARRY_SHIFT;

    /** A block of values below this size has no NULL, and cannot overflow. */
    private static final long SMALL_IN_A_BLOCK = SMALL / Rows.CAPACITY;

    /** NULL until the group has a value. */
    private long[] totals = {};

    private long[] carries = {};

    @Override
    void grow(int capacity) {
        int known = totals.length;
        totals = Arrays.copyOf(totals, capacity);
        carries = Arrays.copyOf(carries, capacity);
        Arrays.fill(totals, known, capacity, NULL);
    }

    @Override
    void add(int[] groups, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            addOne(groups[i], values[i]);
        }
    }

    @Override
    void addToOne(int group, int[] groups, long[] values, int count) {
        long sum = 0;
        long magnitudes = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
            magnitudes |= values[i] + SMALL_IN_A_BLOCK;
        }
        if (magnitudes >= 0 && magnitudes < 2 * SMALL_IN_A_BLOCK) {
            addOne(group, sum);
        } else {
            super.addToOne(group, groups, values, count);
        }
    }

    @Override
    void absorb(Accumulator other, int[] groupOfOther) {
        ExactSum sums = (ExactSum) other;
        for (int group = 0; group < groupOfOther.length; group++) {
            addOne(groupOfOther[group], sums.totals[group]);
            carries[groupOfOther[group]] += sums.carries[group];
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
                if (!isWide(group)) {
                    return narrow.value(group);
                }
                BigDecimal sum = new BigDecimal(whole(group), type.scale());
                if (type.kind() != Kind.DECIMAL) {
                    throw new LaminaException(ErrorCode.BAD_VALUE, "The sum " + sum + " does not fit " + type + ".");
                }
                return sum;
            }

            @Override
            public boolean isNull(int group) {
                return totals[group] == NULL;
            }

            @Override
            public double doubleValue(int group) {
                return isWide(group)
                        ? new BigDecimal(whole(group), type.scale()).doubleValue()
                        : narrow.doubleValue(group);
            }

            @Override
            public long identity(int group) {
                return group;
            }
        };
    }

    /** One test rules out an overflow and, since NULL is not small, a NULL on either side. */
    private void addOne(int group, long value) {
        long total = totals[group];
        if (((total + SMALL) | (value + SMALL)) >>> (CARRY_SHIFT + 1) == 0) {
            totals[group] = total + value;
        } else if (total == NULL) {
            totals[group] = value;
        } else if (value != NULL) {
            carries[group] += (total >> CARRY_SHIFT) + (value >> CARRY_SHIFT);
            totals[group] = (total & (SMALL - 1)) + (value & (SMALL - 1));
        }
    }

    private boolean isWide(int group) {
        return carries[group] != 0 && whole(group).abs().bitLength() >= Long.SIZE;
    }

    private long narrow(int group) {
        return (carries[group] << CARRY_SHIFT) + totals[group];
    }

    private BigInteger whole(int group) {
        return BigInteger.valueOf(carries[group]).shiftLeft(CARRY_SHIFT).add(BigInteger.valueOf(totals[group]));
    }
}
