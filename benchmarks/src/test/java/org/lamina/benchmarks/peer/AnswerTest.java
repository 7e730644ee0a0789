package org.lamina.benchmarks.peer;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lamina.benchmarks.BenchmarkFailure;

/** The comparison that every benchmark and property relies on has to be able to fail. */
class AnswerTest {
    @Test
    void aNumberIsTheSameInAnyClass() {
        assertThatCode(() -> column(5, new BigDecimal("1.50")).requireSameAs(column(1.5, 5L), List.of(), "q"))
                .doesNotThrowAnyException();
    }

    @Test
    void missingDoubledAndChangedRowsDiffer() {
        for (Answer wrong : List.of(column(1), column(1, 2, 2), column(1, 3), column(1, "2"), column(1, null))) {
            assertThatThrownBy(() -> wrong.requireSameAs(column(1, 2), List.of(), "q"))
                    .hasMessageContaining("differ in their rows");
        }
    }

    @Test
    void orderCountsInTheSortColumns() {
        assertThatThrownBy(() -> column(2, 1).requireSameAs(column(1, 2), List.of(0), "q"))
                .hasMessageContaining("differ in their order");
    }

    @Test
    void onlyDoublesMayDifferInTheirLastDigits() {
        assertThatCode(() -> column(0.1 + 0.2).requireSameAs(column(0.3), List.of(), "q"))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> column(0.300001).requireSameAs(column(0.3), List.of(), "q"))
                .isInstanceOf(BenchmarkFailure.class);
        assertThatThrownBy(() -> column(Long.MAX_VALUE - 1).requireSameAs(column(Long.MAX_VALUE), List.of(), "q"))
                .isInstanceOf(BenchmarkFailure.class);
    }

    private static Answer column(Object... values) {
        return Answer.of(Stream.of(values).map(Collections::singletonList).toList(), Duration.ZERO);
    }
}
