package org.lamina.store.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lamina.model.type.DataType;

class StoredValuesTest {
    @Test
    void doublesKeepTheirOrder() {
        double[] ascending = {
            Double.NEGATIVE_INFINITY, -1e300, -1, -Double.MIN_VALUE, 0, Double.MIN_VALUE, 2.5, Double.POSITIVE_INFINITY
        };
        long[] stored =
                Arrays.stream(ascending).mapToLong(StoredValues::ofDouble).toArray();

        assertThat(stored).isSorted().doesNotHaveDuplicates().doesNotContain(StoredValues.NULL);
        assertThat(Arrays.stream(stored).mapToDouble(StoredValues::toDouble).toArray())
                .isEqualTo(ascending);
        assertThat(StoredValues.ofDouble(-0.0)).isEqualTo(StoredValues.ofDouble(0.0));
    }

    @Test
    void bothPassesThroughARepeatedHourShowOneTimeAndStayTwoInstants() {
        ZoneId zurich = ZoneId.of("Europe/Zurich");
        Instant first = Instant.parse("2024-10-27T00:30:00Z");
        Instant second = first.plusSeconds(3600);

        for (Instant instant : List.of(first, second)) {
            long stored = StoredValues.ofInstant(instant, zurich);
            assertThat(StoredValues.toTimestamp(stored)).isEqualTo("2024-10-27T02:30:00");
            assertThat(StoredValues.toInstant(stored, zurich)).isEqualTo(instant);
        }
    }

    @Test
    void aTimeBefore1970BelongsToItsOwnDay() {
        long stored = StoredValues.ofTimestamp(LocalDateTime.parse("1969-12-31T23:59:59.999999"));

        assertThat(StoredValues.dayOf(stored)).isEqualTo(-1);
        assertThat(StoredValues.toTimestamp(stored)).isEqualTo("1969-12-31T23:59:59.999999");
    }

    @Test
    void aValueThatWouldChangeIsRefused() {
        assertThatThrownBy(() -> StoredValues.encode(new BigDecimal("1.005"), DataType.decimal(9, 2)))
                .isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> StoredValues.encode(Long.MIN_VALUE, DataType.BIGINT))
                .isInstanceOf(ArithmeticException.class);
    }
}
