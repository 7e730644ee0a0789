package org.lamina.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A row whose value is NULL passes neither a comparison nor its opposite, whatever serves the query. */
class NullFiltersTest {
    @ParameterizedTest
    @CsvSource({"where x > 400, 1", "where not (x > 400), 2", "where x is null, 4", "'', 7"})
    void keepsNullApart(String filter, long total, @TempDir Path folder) throws SQLException {
        try (Twins twins = new Twins(folder, """
                name: Nulls
                tables:
                  fact:
                    columns: {x: integer, amount: integer}
                cubes:
                  Facts:
                    fact: fact
                    dimensions:
                      X: {levels: {X: x}}
                    measures:
                      Amount: {sum: amount}
                    aggregates:
                      - [X.X]
                """)) {
            twins.append("fact", List.of(List.of(500, 1), List.of(100, 2), Arrays.asList(null, 4)));
            String query = "select sum(amount) from fact " + filter;
            assertThat(twins.ask(query)).containsExactly(List.of(total));
            twins.assertAgrees(query, query);
        }
    }
}
