package org.lamina.loader;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lamina.loader.Sale.Layout;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadMode.Plain;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.rows.Limits;
import org.lamina.model.error.LaminaException;
import org.lamina.store.segment.Segment;

/** Random loads in every mode, with repeats, unloads, merges and restarts, against a list of rows in memory. */
class RandomLoadsTest {
    private static final int STEPS = 40;
    private static final int IDS = 90;

    @TempDir
    Path folder;

    private final Multiset<String> contents = HashMultiset.create();
    private final Map<String, Load> batches = new LinkedHashMap<>();
    private final Map<String, String> contentOfBatch = new HashMap<>();
    private Random random;
    private boolean keyed;
    private Layout layout;
    private Warehouse warehouse;
    private SalesHistory history;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("lamina.seeds", 16));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithAPlainList(int seed) {
        random = new Random(seed * 7919L);
        keyed = seed % 2 == 0;
        layout = List.of(Layout.values()).get(seed / 2 % 4);
        history = new SalesHistory(keyed);
        try (Warehouse opened =
                new Warehouse(folder, layout.model(keyed), seed / 8 % 2 == 0 ? Warehouse.TINY : Limits.ofRuntime())) {
            warehouse = opened;
            warehouse.load("days", Sale.allDays());
            for (int step = 0; step < STEPS; step++) {
                int choice = random.nextInt(20);
                act(choice);
                check("step " + step + ", choice " + choice);
            }
            warehouse.mergeAll("sale");
            check("merged");
        }
    }

    private void act(int choice) {
        switch (choice) {
            case 0, 1, 2, 3 -> append();
            case 4, 5 -> upsertOrDelete(Plain.UPSERT);
            case 6 -> upsertOrDelete(Plain.DELETE);
            case 7 -> apply(Plain.REPLACE, someSales(), sale -> true);
            case 8, 9, 10 -> replaceTime(choice - 8);
            case 11 -> replaceAmounts();
            case 12 -> reverse();
            case 13, 14 -> unload();
            case 15 -> repeatBatch();
            case 16 ->
                warehouse.unmerged("sale").stream().findFirst().ifPresent(month -> warehouse.merge("sale", month));
            case 17 -> changeBrand();
            case 18 -> changeLayout();
            default -> warehouse.reopen();
        }
    }

    private void check(String when) {
        List<Sale> expected = history.rows();
        assertThat(warehouse.rows("sale"))
                .as(when)
                .containsExactlyInAnyOrderElementsOf(
                        expected.stream().map(sale -> sale.stored(layout)).toList());
        assertThat(warehouse.totals("sale", "product_id.brand")).as(when).isEqualTo(history.totalsByBrand());
        assertThat(warehouse.segments("sale").stream()
                        .collect(Collectors.groupingBy(Segment::month, Collectors.summingLong(Segment::rows))))
                .as(when)
                .isEqualTo(expected.stream()
                        .collect(Collectors.groupingBy(
                                sale -> layout == Layout.UNPARTITIONED ? Optional.<YearMonth>empty() : sale.month(),
                                Collectors.counting())));
    }

    private void append() {
        Set<Long> taken = ids(history.rows());
        apply(
                Plain.APPEND,
                someSales().stream()
                        .filter(sale -> !keyed || !taken.contains(sale.id()))
                        .toList(),
                sale -> false);
    }

    private void upsertOrDelete(LoadMode mode) {
        List<Sale> sales = someSales();
        if (!keyed) {
            append();
        } else if (mode == Plain.UPSERT) {
            apply(mode, sales, sale -> false);
        } else {
            apply(mode, sales, sale -> ids(sales).contains(sale.id()), List.of());
        }
    }

    private void replaceTime(int way) {
        if (layout == Layout.UNPARTITIONED) {
            return;
        }
        LocalDate first = Sale.randomDay(random);
        LocalDate last = first.plusDays(random.nextInt(12));
        Predicate<Sale> inRange = sale ->
                sale.day() != null && !sale.day().isBefore(first) && !sale.day().isAfter(last);
        if (way == 0) {
            apply(
                    new LoadMode.ReplaceDays(first, last),
                    someSales().stream().filter(inRange).toList(),
                    inRange);
        } else if (way == 1) {
            List<Sale> sales = someSales().stream()
                    .filter(sale -> sale.day() != null)
                    .limit(5)
                    .toList();
            apply(
                    Plain.REPLACE_DAYS,
                    sales,
                    stored -> sales.stream().anyMatch(sale -> sale.day().equals(stored.day())));
        } else {
            Optional<YearMonth> month = Sale.random(random, 0).month();
            Predicate<Sale> inMonth = sale -> sale.month().equals(month);
            List<Sale> sales = someSales();
            apply(
                    new LoadMode.ReplaceMonth(month),
                    sales,
                    inMonth,
                    sales.stream().filter(inMonth).toList());
        }
    }

    private void replaceAmounts() {
        BigDecimal lower = BigDecimal.valueOf(random.nextInt(150));
        boolean withNulls = random.nextBoolean();
        Predicate<Sale> inRange =
                sale -> sale.amount() == null ? withNulls : sale.amount().compareTo(lower) > 0;
        LoadMode mode = new LoadMode.ReplaceRange(
                "amount", Optional.of(new LoadMode.Bound(lower, false)), Optional.empty(), withNulls);
        apply(
                mode,
                someSales().stream().filter(sale -> keyed || inRange.test(sale)).toList(),
                inRange);
    }

    private void reverse() {
        List<Sale> sales =
                history.rows().stream().filter(sale -> random.nextInt(6) == 0).toList();
        UnaryOperator<BigDecimal> offset = amount -> keyed ? amount.subtract(amount) : amount.negate();
        apply(
                Plain.REVERSE,
                sales,
                sale -> false,
                sales.stream().map(sale -> sale.withAmount(offset)).toList());
    }

    private void unload() {
        someBatch().ifPresent(id -> {
            try {
                warehouse.unload("sale", id);
            } catch (LaminaException e) {
                assertThat(e).hasMessageMatching(".*(cannot bring back|would lose them).*");
                assertThat(history.endsWithAdding(id)).isFalse();
                return;
            }
            history.unload(id);
            batches.remove(id);
            contents.remove(contentOfBatch.remove(id));
        });
    }

    private void repeatBatch() {
        someBatch()
                .ifPresent(id ->
                        assertThat(warehouse.load(batches.get(id)).repeats()).hasSize(1));
    }

    private void changeBrand() {
        int product = random.nextInt(6);
        String brand = "b" + random.nextInt(3);
        warehouse.load("product", "product_id,brand\n" + product + "," + brand + "\n");
        history.setBrand(product, brand);
    }

    private void changeLayout() {
        if (layout == Layout.DATE || layout == Layout.UNPARTITIONED) {
            layout = layout == Layout.DATE ? Layout.UNPARTITIONED : Layout.DATE;
            warehouse.deploy(layout.model(keyed));
        }
    }

    private void apply(LoadMode mode, List<Sale> sales, Predicate<Sale> removes) {
        apply(mode, sales, removes, sales);
    }

    private void apply(LoadMode mode, List<Sale> sales, Predicate<Sale> removes, List<Sale> adds) {
        String text = Sale.csv(sales, layout);
        String id = random.nextBoolean() ? "batch " + random.nextLong() : "";
        Load load = new Load(
                "sale",
                List.of(warehouse.file(text)),
                mode,
                id.isEmpty() ? new Identity.ByContent() : new Identity.ById(id));
        boolean addsUp = mode == Plain.APPEND || mode == Plain.REVERSE;
        boolean isNew = !addsUp || !contents.contains(mode + text);
        int before = history.rows().size();

        LoadResult result = warehouse.load(load);

        assertThat(result.repeats().isEmpty()).isEqualTo(isNew || !id.isEmpty());
        if (result.repeats().isEmpty()) {
            history.add(id, removes, adds);
            contents.add(mode + text);
        }
        assertThat(result.written() - result.removed()).isEqualTo(history.rows().size() - before);
        if (!id.isEmpty()) {
            batches.put(id, load);
            contentOfBatch.put(id, mode + text);
        }
    }

    /** New rows, and stored ones as they are or on another day. */
    private List<Sale> someSales() {
        List<Sale> stored = history.rows();
        List<Sale> sales = new ArrayList<>();
        for (int left = random.nextInt(40); left > 0; left--) {
            Sale sale = stored.isEmpty() || random.nextInt(3) > 0
                    ? Sale.random(random, random.nextInt(IDS))
                    : stored.get(random.nextInt(stored.size()));
            if (!keyed || !ids(sales).contains(sale.id())) {
                sales.add(random.nextInt(4) == 0 ? sale.on(Sale.randomDay(random)) : sale);
            }
        }
        return sales;
    }

    /** Mostly a recent one. */
    private Optional<String> someBatch() {
        return batches.keySet().stream()
                .skip(Math.max(0, batches.size() - 1 - random.nextInt(3)))
                .findFirst();
    }

    private static Set<Long> ids(List<Sale> sales) {
        return sales.stream().map(Sale::id).collect(Collectors.toSet());
    }
}
