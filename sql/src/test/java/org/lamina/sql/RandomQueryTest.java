package org.lamina.sql;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random statements give DuckDB's answers on every path. {@code -Dseeds=100} runs more of them. */
class RandomQueryTest {
    private static final int STATEMENTS = 120;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithDuckDb(long seed, @TempDir Path folder) throws SQLException {
        try (Shop shop = new Shop(folder, seed, "")) {
            RandomQueries queries = new RandomQueries(seed);
            for (int i = 0; i < STATEMENTS; i++) {
                String query = queries.next();
                assertThatCode(() -> shop.assertAgrees(query, query))
                        .as("seed %d: %s", seed, query)
                        .doesNotThrowAnyException();
            }
        }
    }
}
