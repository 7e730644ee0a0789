package org.lamina.semantic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowGroupsTest {
    /** The spread of the values decides between an array, a hash table, and keys too wide for a long. */
    @ParameterizedTest
    @CsvSource({"0, 1", "1, 3", "3, 1", "2, 100000", "2, 1000000000", "5, 1000000000"})
    void groupsAsAMapOfListsDoes(int width, int spread) {
        Random random = new Random(width);
        int rows = 400;
        int[][] columns = new int[width][];
        Arrays.setAll(
                columns,
                column -> random.ints(rows, -2, 3).map(value -> value * spread).toArray());
        Map<List<Integer>, Integer> expected = new HashMap<>();
        IntFunction<List<Integer>> tuple =
                row -> Arrays.stream(columns).map(column -> column[row]).toList();

        RowGroups groups = new RowGroups(columns, rows / 2);

        for (int row = 0; row < rows / 2; row++) {
            assertThat(groups.groupOfRow()[row])
                    .isEqualTo(expected.computeIfAbsent(tuple.apply(row), _ -> expected.size()));
        }
        for (int row = 0; row < rows; row++) {
            assertThat(groups.find(columns, row)).isEqualTo(expected.getOrDefault(tuple.apply(row), -1));
        }
    }
}
