package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.loader.request.LoadMode;
import org.lamina.operations.request.Request;

/** Gives two stores the same random loads. Only one archives, detaches and restores, and they have to end alike. */
class RandomArchivesTest extends WarehouseFixture {
    private static final int STEPS = 45;
    private static final String ROWS = "SELECT * FROM sale ORDER BY 1, 2, 3, 4";
    private static final String BY_MONTH =
            "SELECT extract(month FROM sold_on), count(*), sum(amount) FROM sale GROUP BY 1 ORDER BY 1";

    /** The archived months, each with what it counted when it left. */
    private final Map<String, List<String>> away = new TreeMap<>();

    @ParameterizedTest
    @CsvSource({
        "true, false, 1",
        "true, false, 2",
        "false, false, 3",
        "true, true, 4",
        "true, true, 5",
        "false, true, 6"
    })
    void everyChangeIsAppliedOnceByTheEnd(boolean keyed, boolean fromFiles, long seed) {
        Random random = new Random(seed + Long.getLong("lamina.seed", 0));
        String model = Shop.model((keyed ? "key: id, " : "") + "from: {files: 'sale*.csv'}", "");
        try (Warehouse plain = new Warehouse(folder.resolve("plain"))) {
            List<Warehouse> both = List.of(warehouse, plain);
            both.forEach(each -> each.deploy(model));
            for (int step = 0; step < STEPS; step++) {
                if (random.nextInt(3) == 0) {
                    moveAMonth(random);
                } else if (fromFiles) {
                    String name = "sale" + random.nextInt(4) + ".csv";
                    String rows = rows(random);
                    both.forEach(each -> each.write(name, rows));
                    both.forEach(Warehouse::process);
                } else {
                    load(both, keyed, random);
                }
                away.forEach(
                        (month, counted) -> assertThat(counted(month)).as(month).isEqualTo(counted));
                if (step == STEPS / 2) {
                    warehouse.backup(folder.resolve("backups"), false);
                    warehouse.run(new Request.Restore(folder.resolve("backups"), Optional.empty(), true));
                    warehouse.run(new Request.CleanUp(OptionalInt.of(1)));
                }
            }
            away.keySet().forEach(warehouse::unarchive);
            assertThat(warehouse.ask(ROWS)).isEqualTo(plain.ask(ROWS));
            assertThat(warehouse.ask(BY_MONTH)).isEqualTo(plain.ask(BY_MONTH));
            assertThat(warehouse
                            .attempt(new Request.Verify(List.of(), false, false, false))
                            .exitStatus())
                    .isZero();
        }
    }

    private void moveAMonth(Random random) {
        String month = "2024-0" + (1 + random.nextInt(3));
        if (away.remove(month) != null) {
            warehouse.unarchive(month);
        } else if (!warehouse.segments(month).isEmpty()) {
            boolean detach = random.nextInt(3) == 0;
            away.put(month, detach ? List.of("0 null") : counted(month));
            warehouse.run(warehouse.archiving(month, detach));
        }
    }

    private List<String> counted(String month) {
        return warehouse.askAggregates("SELECT count(*), sum(amount) FROM sale WHERE extract(month FROM sold_on) = "
                + YearMonth.parse(month).getMonthValue());
    }

    private static void load(List<Warehouse> both, boolean keyed, Random random) {
        String rows = rows(random);
        List<LoadMode> modes = keyed
                ? List.of(LoadMode.Plain.UPSERT, LoadMode.Plain.UPSERT, LoadMode.Plain.DELETE, LoadMode.Plain.APPEND)
                : List.of(LoadMode.Plain.APPEND, LoadMode.Plain.REVERSE);
        LoadMode mode = modes.get(random.nextInt(modes.size()));
        assertThat(both.stream()
                        .map(each -> each.attempt(each.loading("sale", rows, mode, null))
                                .exitStatus())
                        .distinct())
                .hasSize(1);
    }

    private static String rows(Random random) {
        return random.ints(1, 25)
                .distinct()
                .limit(1 + random.nextInt(6))
                .mapToObj(id -> id + ",2024-0" + (1 + (id + random.nextInt(5) / 4) % 3) + "-1" + id % 2 + ",1,"
                        + (1 + random.nextInt(2)) + ",\n")
                .collect(Collectors.joining("", Shop.HEADER, ""));
    }
}
