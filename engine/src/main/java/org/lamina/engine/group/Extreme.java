package org.lamina.engine.group;

import java.util.Arrays;
import java.util.Optional;
import org.lamina.engine.expression.Decoder;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.store.file.StoredValues;

/** The least or greatest value. Stored longs are in their values' order; text codes are not, and are decoded. */
final class Extreme extends Accumulator {
    private final int sign;
    private final boolean isText;
    private final Decoder decoder;
    private long[] best = {};

    Extreme(boolean greatest, DataType type, Decoder decoder) {
        this.sign = greatest ? 1 : -1;
        this.isText = type.isText();
        this.decoder = decoder;
    }

    @Override
    void grow(int capacity) {
        int known = best.length;
        best = Arrays.copyOf(best, capacity);
        Arrays.fill(best, known, capacity, StoredValues.NULL);
    }

    @Override
    void add(int[] groups, long[] values, int count) {
        if (isText) {
            addTexts(groups, values, count);
            return;
        }
        // Negated, NULL is still the least long, so it loses either way.
        for (int i = 0; i < count; i++) {
            if (values[i] * sign > best[groups[i]] * sign) {
                best[groups[i]] = values[i];
            }
        }
    }

    @Override
    void absorb(Accumulator other, int[] groupOfOther) {
        add(groupOfOther, ((Extreme) other).best, groupOfOther.length);
    }

    @Override
    public Optional<long[]> partials(int groups) {
        return Optional.of(best);
    }

    @Override
    public ResultColumn result(DataType type) {
        return new StoredResult(type, group -> best[group], decoder);
    }

    private void addTexts(int[] groups, long[] codes, int count) {
        for (int i = 0; i < count; i++) {
            long code = codes[i];
            long current = best[groups[i]];
            if (code != StoredValues.NULL
                    && code != current
                    && (current == StoredValues.NULL
                            || sign * Values.compare(decoder.decode(code), decoder.decode(current)) > 0)) {
                best[groups[i]] = code;
            }
        }
    }
}
