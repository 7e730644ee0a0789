package org.lamina.benchmarks.random;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.DuckDb;

/**
 * Loads random data into random models, and finds the answers to random queries equal to DuckDB's. {@code -Dseeds=N}
 * tries more seeds, and {@code -DfirstSeed=N} others.
 */
class RandomWarehouseTest {
    private static final int ROUNDS = 5;
    private static final int SQL_PER_ROUND = 8;
    private static final int MDX_PER_ROUND = 4;

    static LongStream seeds() {
        long first = Long.getLong("firstSeed", 1);
        return LongStream.range(first, first + Long.getLong("seeds", 3));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void answersEqualThoseOfDuckDb(long seed, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        Dice dice = new Dice(seed);
        RandomModel model = new RandomModel(dice);
        try (DuckDb duckDb = DuckDb.inMemory();
                Product withAggregates = new Product(folder.resolve("data"), true);
                Product factsAlone = new Product(folder.resolve("data"), false)) {
            RandomLoads loads = new RandomLoads(dice, model, withAggregates.api, duckDb, folder);
            try {
                loads.begin();
                for (int round = 0; round < ROUNDS; round++) {
                    for (int changes = dice.between(1, 4); changes > 0; changes--) {
                        loads.change();
                    }
                    ask(dice, model, duckDb, List.of(factsAlone, withAggregates));
                }
            } catch (Exception | AssertionError e) {
                throw new AssertionError(
                        "Seed %d, in %s: %s%nAfter:%n%s".formatted(seed, folder, e.getMessage(), loads.history()), e);
            }
        }
    }

    private static void ask(Dice dice, RandomModel model, DuckDb duckDb, List<Product> products) throws SQLException {
        for (int count = 0; count < SQL_PER_ROUND; count++) {
            RandomSql query = RandomSql.draw(dice, model);
            compare(
                    products,
                    query.text(),
                    product -> product.sql(query.text()),
                    duckDb.ask(query.text()),
                    query.sortColumns());
        }
        for (int count = 0; count < MDX_PER_ROUND; count++) {
            RandomMdx query = RandomMdx.draw(dice, model, duckDb);
            compare(products, query.text(), product -> product.mdx(query.text()), duckDb.ask(query.sql()), List.of());
        }
    }

    private static void compare(
            List<Product> products, String query, Asking asking, Answer expected, List<Integer> sortColumns) {
        for (Product product : products) {
            String context = query + (product.aggregates ? "\nwith aggregates" : "\nwithout aggregates");
            Answer actual;
            try {
                actual = asking.of(product);
            } catch (Exception | AssertionError e) {
                throw new AssertionError(e.getMessage() + ", for:\n" + context, e);
            }
            actual.requireSameAs(expected, sortColumns, context);
        }
    }

    private interface Asking {
        Answer of(Product product) throws Exception;
    }
}
