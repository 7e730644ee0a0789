package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lamina.model.type.Values;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;

/** A source changes at random, also between windows, while runs fail at random. A run that ends has to leave its rows. */
class ChangingSourceTest extends SourceFixture {
    private static final int SEEDS = Integer.getInteger("lamina.seeds", 12);
    private static final int ROUNDS = 7;
    private static final String ROWS = "SELECT id, sold_on, amount FROM sale %s ORDER BY id, sold_on, amount";
    private static final LocalDateTime START = LocalDateTime.parse("2024-01-30T22:00:00");

    private final List<Runnable> openTransactions = new ArrayList<>();
    private SplittableRandom random;
    private boolean keyed;
    private boolean byTime;
    private boolean reconciled;
    private LocalDateTime now = START;
    private int lastId = 100;

    static IntStream seeds() {
        return IntStream.range(0, SEEDS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theWarehouseEqualsItsSourceAfterEveryCompleteRun(int seed) {
        random = new SplittableRandom(seed);
        keyed = seed % 2 == 0;
        byTime = seed % 3 != 0;
        reconciled = seed % 4 < 2;
        String window = pick("1 row", "4 rows", byTime ? "1 hour" : "3", "1000 rows");
        deploy(
                keyed,
                "deleted: gone, window: " + window + (reconciled ? "" : ", reconcile: 0")
                        + (byTime ? ", watermark: changed_at, lookback: 12 hours" : ", watermark: id, lookback: 60"));
        // A first day that never changes, so that no delete looks like a purge.
        source.execute("INSERT INTO sale (id, sold_on, amount, changed_at) VALUES "
                + IntStream.range(0, 9)
                        .mapToObj(id -> "(" + id + ", DATE '2024-01-01', 1, TIMESTAMP '2024-01-01 00:00:00')")
                        .collect(Collectors.joining(", ")));

        warehouse.run(new Request.Process(List.of(), Optional.empty(), false, false));

        for (int round = 0; round < ROUNDS; round++) {
            now = now.plusHours(random.nextInt(30));
            IntStream.range(0, random.nextInt(12)).forEach(_ -> change());
            runWithMishaps();
            openTransactions.forEach(Runnable::run);
            openTransactions.clear();
            source.beforeQuery(sql -> {});
            warehouse.process();
            assertThat(warehouse.ask(ROWS.formatted("")))
                    .as("round %s", round)
                    .isEqualTo(source.ask(ROWS.formatted("WHERE NOT gone")));
        }
        assertThat(text(warehouse.verifySource())).contains("no differences").doesNotContain("purged");
    }

    private void runWithMishaps() {
        source.beforeQuery(sql -> {
            int draw = random.nextInt(20);
            if (draw < 2) {
                throw new SQLException("mishap", draw == 0 ? "40001" : "42000");
            }
            if (draw < 5) {
                change();
            }
        });
        RunResult result = warehouse.attempt(Request.Process.of());
        result.error().ifPresent(error -> assertThat(error).hasMessageContaining("mishap"));
        switch (random.nextInt(6)) {
            case 0 -> warehouse.restart();
            case 1 -> warehouse.run(new Request.Merge("sale", Optional.empty()));
            case 2 -> result.snapshot().ifPresent(_ -> warehouse.run(new Request.Rollback(OptionalLong.empty())));
            default -> {}
        }
    }

    /** Makes only changes that the settings promise to see. Time often stands still, so timestamps repeat. */
    private void change() {
        now = now.plusMinutes(random.nextInt(3) == 0 ? random.nextInt(25) : 0);
        String stamp = "TIMESTAMP '" + Values.toText(now) + "'";
        String day = "DATE '" + now.toLocalDate().minusDays(random.nextInt(3)) + "'";
        String some = " WHERE id = " + (lastId - random.nextInt(10));
        int kind = random.nextInt(10);
        if (kind == 0 && reconciled) {
            source.execute("DELETE FROM sale" + some + " AND sold_on > DATE '"
                    + now.toLocalDate().minusDays(5) + "'");
        } else if (kind <= 3 && !byTime) {
            source.execute("UPDATE sale SET " + pick("gone = TRUE", "amount = amount + 1", "sold_on = " + day) + some);
        } else if (kind <= 3 && (keyed || reconciled)) {
            String what = pick("gone = TRUE", "amount = amount + 1", keyed ? "sold_on = " + day : "gone = FALSE");
            source.execute("UPDATE sale SET " + what + ", changed_at = " + stamp + some);
        } else {
            String insert = "INSERT INTO sale VALUES (" + ++lastId + ", " + day + ", 1, " + random.nextInt(100) + ", "
                    + stamp + ", FALSE)";
            if (kind == 4) {
                openTransactions.add(source.executeLater(insert));
            } else {
                source.execute(insert);
            }
        }
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
