package org.lamina.loader;

import com.google.common.base.Joiner;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What a table should hold, as the plain result of its loads in order. Unloading is leaving a load out. */
final class SalesHistory {
    private record Step(String batch, Predicate<Sale> removes, List<Sale> adds) {}

    private final boolean keyed;
    private final List<Step> steps = new ArrayList<>();
    private final Map<Integer, String> brands = new HashMap<>();

    SalesHistory(boolean keyed) {
        this.keyed = keyed;
    }

    void add(String batch, Predicate<Sale> removes, List<Sale> adds) {
        steps.add(new Step(batch, removes, adds));
    }

    void unload(String batch) {
        steps.removeIf(step -> step.batch().equals(batch));
    }

    /** Whether the batch is the last load and only added rows, which leaves no reason to refuse unloading it. */
    boolean endsWithAdding(String batch) {
        Step last = steps.getLast();
        return last.batch().equals(batch)
                && rows().size()
                        == rowsAfter(steps.size() - 1).size() + last.adds().size()
                && rowsAfter(steps.size() - 1).stream().noneMatch(last.removes());
    }

    void setBrand(int product, String brand) {
        brands.put(product, brand);
    }

    List<Sale> rows() {
        return rowsAfter(steps.size());
    }

    /** Brand, sum, minimum, maximum, count and distinct customers. */
    List<String> totalsByBrand() {
        return rows().stream()
                .collect(Collectors.groupingBy(sale -> String.valueOf(brands.get(sale.product()))))
                .entrySet()
                .stream()
                .map(group -> group.getKey() + "|" + totals(group.getValue()))
                .sorted()
                .toList();
    }

    private List<Sale> rowsAfter(int count) {
        List<Sale> rows = new ArrayList<>();
        for (Step step : steps.subList(0, count)) {
            rows.removeIf(step.removes());
            for (Sale sale : step.adds()) {
                rows.removeIf(other -> keyed && other.id() == sale.id());
                rows.add(sale);
            }
        }
        return rows;
    }

    private static String totals(List<Sale> sales) {
        List<BigDecimal> amounts =
                sales.stream().map(Sale::amount).filter(Objects::nonNull).toList();
        return Joiner.on('|')
                .useForNull("null")
                .join(
                        amounts.stream().reduce(BigDecimal::add).orElse(null),
                        amounts.stream().reduce(BigDecimal::min).orElse(null),
                        amounts.stream().reduce(BigDecimal::max).orElse(null),
                        sales.size(),
                        sales.stream()
                                .map(Sale::customer)
                                .filter(Objects::nonNull)
                                .distinct()
                                .count());
    }
}
