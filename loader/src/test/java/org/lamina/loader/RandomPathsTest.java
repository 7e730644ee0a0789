package org.lamina.loader;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.loader.request.LoadMode;

/** Files that appear, change, move and vanish between runs. The table has to hold each one's latest rows, once. */
class RandomPathsTest {
    private static final Sale.Layout LAYOUT = Sale.Layout.DATE;

    @TempDir
    Path folder;

    private final Map<String, List<Sale>> files = new TreeMap<>();
    private final List<Sale> ofVanishedFiles = new ArrayList<>();
    private long lastId;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 5})
    void theTableHoldsWhatTheFilesDo(int seed) {
        Random random = new Random(seed * 7919L);
        try (Warehouse warehouse = new Warehouse(folder, LAYOUT.model(seed % 2 == 0), Warehouse.TINY)) {
            for (int step = 0; step < 30; step++) {
                changeAFile(random, "day" + step + ".csv");
                Map<String, String> texts = Maps.transformValues(files, sales -> Sale.csv(sales, LAYOUT));
                if (ofVanishedFiles.isEmpty() && random.nextInt(3) == 0) {
                    warehouse.process(
                            "sale",
                            new LoadMode.ReplaceMonth(Sale.random(random, 0).month()),
                            texts);
                }
                warehouse.process("sale", texts);
                if (random.nextInt(4) == 0) {
                    warehouse.mergeAll("sale");
                }

                Stream<Sale> expected = Stream.concat(
                        ofVanishedFiles.stream(), files.values().stream().flatMap(List::stream));
                assertThat(warehouse.rows("sale"))
                        .as("step %d", step)
                        .containsExactlyInAnyOrderElementsOf(
                                expected.map(sale -> sale.stored(LAYOUT)).toList());
                assertThat(warehouse.process("sale", texts).read()).isZero();
            }
        }
    }

    /** Files share keys. Each key has the row of the file that changed last, among those that have it. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void filesThatShareKeysApplyInTheirTurn(int seed) {
        Random random = new Random(seed * 7919L);
        Map<String, List<Sale>> inTurn = new LinkedHashMap<>();
        try (Warehouse warehouse = new Warehouse(folder, LAYOUT.model(true), Warehouse.TINY)) {
            for (int step = 0; step < 25; step++) {
                String name = "day" + random.nextInt(4) + ".csv";
                inTurn.remove(name);
                inTurn.put(
                        name,
                        random.longs(6, 1, 12)
                                .distinct()
                                .mapToObj(id -> Sale.random(random, id))
                                .toList());
                Map<String, String> texts = Maps.transformValues(inTurn, sales -> Sale.csv(sales, LAYOUT));
                warehouse.process("sale", texts);
                if (random.nextInt(3) == 0) {
                    warehouse.process(
                            "sale",
                            new LoadMode.ReplaceMonth(Sale.random(random, 0).month()),
                            texts);
                    warehouse.mergeAll("sale");
                }
                Map<Long, String> expected = new HashMap<>();
                inTurn.values().forEach(sales -> sales.forEach(sale -> expected.put(sale.id(), sale.stored(LAYOUT))));
                assertThat(warehouse.rows("sale"))
                        .as("step %d", step)
                        .containsExactlyInAnyOrderElementsOf(expected.values());
            }
        }
    }

    private void changeAFile(Random random, String newName) {
        if (files.size() < 3) {
            files.put(newName, newSales(random));
            return;
        }
        String name = Iterables.get(files.keySet(), random.nextInt(files.size()));
        switch (random.nextInt(12)) {
            case 0 -> ofVanishedFiles.addAll(files.remove(name));
            case 1, 2 -> files.put(newName, newSales(random));
            case 3, 4 -> files.put(newName, files.remove(name));
            case 5 -> {
                List<Sale> moved = files.remove(name);
                files.put(Iterables.get(files.keySet(), 0), moved);
            }
            case 6, 7 -> files.put(newName, files.put(name, newSales(random)));
            default ->
                files.put(
                        name,
                        Stream.concat(
                                        files.get(name).stream().filter(sale -> random.nextBoolean()),
                                        newSales(random).stream())
                                .toList());
        }
    }

    private List<Sale> newSales(Random random) {
        return Stream.generate(() -> Sale.random(random, ++lastId))
                .limit(1 + random.nextInt(8))
                .toList();
    }
}
