package org.lamina.engine.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;

class ExactSumTest {
    @Test
    void sumsOfAnySizeEqualBigIntegers() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 2000; round++) {
            ExactSum total = new ExactSum();
            ExactSum other = new ExactSum();
            total.grow(1);
            other.grow(1);
            BigInteger expected = null;
            for (int block = random.nextInt(4); block > 0; block--) {
                int shift = random.nextInt(20);
                long[] values = random.longs(1 + random.nextInt(5))
                        .map(value -> value % 9 == 0 ? StoredValues.NULL : value >> shift)
                        .toArray();
                (random.nextBoolean() ? total : other).addToOne(0, new int[values.length], values, values.length);
                for (long value : values) {
                    if (value != StoredValues.NULL) {
                        expected = BigInteger.valueOf(value).add(expected == null ? BigInteger.ZERO : expected);
                    }
                }
            }
            total.absorb(other, new int[1]);

            assertThat(total.result(DataType.decimal(DataType.MAX_PRECISION, 0)).value(0))
                    .isEqualTo(expected == null ? null : new BigDecimal(expected));
        }
    }
}
