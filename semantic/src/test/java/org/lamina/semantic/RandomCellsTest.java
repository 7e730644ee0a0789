package org.lamina.semantic;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.engine.TestStore;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.cube.Measure;

/** Compares cells with what a loop over the facts gives. */
class RandomCellsTest {
    private static final int QUESTIONS = 60;

    /** A member by its keys from the top. */
    private record Place(String hierarchy, List<Object> keys, boolean isData) {
        static Place of(HierarchyView hierarchy, int member) {
            Members members = hierarchy.members();
            List<Object> keys = new ArrayList<>();
            for (int at = member < members.size() ? member : members.parent(member); at != 0; at = members.parent(at)) {
                keys.add(0, members.key(at));
            }
            return new Place(hierarchy.name(), keys, member >= members.size());
        }

        boolean holds(List<Object> path) {
            return isData ? path.equals(keys) : Collections.indexOfSubList(path, keys) == 0;
        }
    }

    @TempDir
    Path folder;

    private Random random;
    private RandomLedger ledger;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void cellsAreThoseOfTheFacts(long seed) {
        random = new Random(seed);
        ledger = new RandomLedger(random);
        try (TestStore store = ledger.load(folder)) {
            SemanticLayer layer = new SemanticLayer(store.engine());
            QueryContext context = store.context();
            int compared = 0;
            for (int question = 0; question < QUESTIONS; question++) {
                boolean limited = random.nextInt(4) == 0;
                Catalog catalog = layer.open(
                        context.withAggregates(random.nextBoolean()), limited ? Access.of("Limited") : Access.ALL);
                compared += compare(
                        catalog.findCube("Plain").orElseThrow(), limited, "seed " + seed + ", question " + question);
            }
            assertThat(compared).as("cells with facts").isGreaterThan(QUESTIONS);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void operatorsSignSumsButNotCounts(long seed) {
        ledger = new RandomLedger(new Random(seed));
        try (TestStore store = ledger.load(folder)) {
            CubeView cube = Views.cube(store, "Signed", Access.ALL);
            HierarchyView accounts = Views.hierarchy(cube, "Account");
            List<Measure.Stored> measures = List.of(Views.measure(cube, "Sum"), Views.measure(cube, "Count"));
            Cells grouped =
                    cube.cells(measures, List.of(Grouping.by(accounts.levels().get(1))), List.of());
            for (int member = 0; member < accounts.members().size(); member++) {
                Place place = Place.of(accounts, member);
                Cells sliced = cube.cells(
                        measures, List.of(), member == 0 ? List.of() : List.of(Restriction.to(accounts, member)));
                assertThat(sliced.value(0, 0)).as("%s", place).isEqualTo(signedSum(accounts, member));
                assertThat(sliced.value(1, 0))
                        .isEqualTo(ledger.entries.stream()
                                .filter(entry ->
                                        entry.amount() != null && place.holds(ledger.path("Account", entry, null)))
                                .count());
                if (member > 0) {
                    assertThat(grouped.value(0, grouped.find(new int[][] {{member}}, 0)))
                            .isEqualTo(sliced.value(0, 0));
                }
            }
        }
    }

    @Test
    void measuresThatAddUpDo() {
        ledger = new RandomLedger(new Random(1));
        try (TestStore store = ledger.load(folder)) {
            CubeView cube = Views.cube(store, "Plain", Access.ALL);
            for (String name : List.of("Sum", "Count", "Avg", "Distinct", "LastNonEmpty")) {
                Measure.Stored measure = Views.measure(cube, name);
                for (HierarchyView hierarchy :
                        List.of(Views.hierarchy(cube, "Product"), Views.hierarchy(cube, "Reason"))) {
                    Cells parts = cube.cells(
                            List.of(measure),
                            List.of(Grouping.by(hierarchy.levels().get(2))),
                            List.of());
                    double sum = IntStream.range(0, parts.size())
                            .filter(row -> !parts.isNull(0, row))
                            .mapToDouble(row -> parts.number(0, row))
                            .sum();
                    if (cube.addsUp(measure, hierarchy)) {
                        assertThat(rounded(sum)).isEqualTo(rounded(Double.valueOf(Views.total(cube, name))));
                    }
                    assertThat(cube.addsUp(measure, hierarchy))
                            .isEqualTo(hierarchy.name().equals("Product")
                                    && List.of("Sum", "Count").contains(name));
                }
            }
        }
    }

    private BigDecimal signedSum(HierarchyView accounts, int member) {
        List<Object> keys = Place.of(accounts, member).keys();
        List<BigDecimal> terms = amounts(ledger.entries.stream()
                .filter(entry -> ledger.path("Account", entry, null).equals(keys))
                .toList());
        for (int child : accounts.members().children(member)) {
            String operator =
                    ledger.operators.getOrDefault((Long) accounts.members().key(child), "+");
            BigDecimal value = signedSum(accounts, child);
            if (value != null && !operator.equals("~")) {
                terms.add(operator.equals("-") ? value.negate() : value);
            }
        }
        return terms.stream().reduce(BigDecimal::add).orElse(null);
    }

    private int compare(CubeView cube, boolean limited, String label) {
        List<HierarchyView> shuffled = new ArrayList<>(cube.hierarchies());
        Collections.shuffle(shuffled, random);
        List<Grouping> groupings =
                shuffled.stream().limit(random.nextInt(3)).map(this::grouping).toList();
        boolean groupsReasons = groupings.stream()
                .anyMatch(grouping -> grouping.hierarchy().name().equals("Reason"));
        Collections.shuffle(shuffled, random);
        List<Restriction> restrictions = new ArrayList<>();
        for (List<HierarchyView> pair : Lists.partition(shuffled, 2).subList(0, random.nextInt(3))) {
            int tuples = 1 + random.nextInt(4);
            List<HierarchyView> named = pair.subList(0, groupsReasons ? 1 : 1 + random.nextInt(2));
            restrictions.add(new Restriction(
                    named,
                    named.stream()
                            .map(each -> IntStream.generate(() -> anyMember(each))
                                    .limit(tuples)
                                    .toArray())
                            .toList(),
                    false));
        }
        List<Measure.Stored> measures =
                cube.measures().stream().map(Measure.Stored.class::cast).toList();
        Cells cells = cube.cells(measures, groupings, restrictions);
        int withFacts = 0;
        for (List<Integer> cell : Lists.cartesianProduct(
                groupings.stream().map(RandomCellsTest::members).toList())) {
            List<List<List<Place>>> sets = new ArrayList<>(
                    restrictions.stream().map(RandomCellsTest::tuples).toList());
            IntStream.range(0, cell.size())
                    .forEach(index -> sets.add(
                            List.of(List.of(Place.of(groupings.get(index).hierarchy(), cell.get(index))))));
            List<RandomLedger.Entry> facts = ledger.entries.stream()
                    .filter(entry ->
                            ledger.reasons(entry).stream().anyMatch(reason -> passes(entry, reason, sets, limited)))
                    .toList();
            int row = cells.find(cell.stream().map(member -> new int[] {member}).toArray(int[][]::new), 0);
            assertThat(row >= 0).as("%s: %s has facts", label, sets).isEqualTo(!facts.isEmpty());
            if (row >= 0) {
                withFacts++;
                for (int index = 0; index < measures.size(); index++) {
                    String name = measures.get(index).name();
                    assertThat(rounded(cells.value(index, row)))
                            .as("%s: %s of %s", label, name, sets)
                            .isEqualTo(rounded(expected(name, facts, sets)));
                }
            }
        }
        assertThat(cells.size()).as(label).isEqualTo(withFacts);
        return withFacts;
    }

    private boolean passes(RandomLedger.Entry entry, Long reason, List<List<List<Place>>> sets, boolean limited) {
        Predicate<Place> holds = place -> place.holds(ledger.path(place.hierarchy(), entry, reason));
        BiPredicate<String, List<Object>> under = (hierarchy, keys) -> holds.test(new Place(hierarchy, keys, false));
        return sets.stream()
                        .allMatch(set ->
                                set.stream().anyMatch(tuple -> tuple.stream().allMatch(holds)))
                && (!limited
                        || ((!under.test("Account", List.of(1L)) || under.test("Account", List.of(1L, 2L)))
                                && (under.test("Product", List.of("f0")) || under.test("Product", List.of("f1", "b0")))
                                && !under.test("Reason", List.of("k1"))));
    }

    private static Object expected(String measure, List<RandomLedger.Entry> facts, List<List<List<Place>>> sets) {
        List<BigDecimal> amounts = amounts(facts);
        TreeMap<LocalDate, BigDecimal> byDay = new TreeMap<>();
        facts.stream()
                .filter(entry -> entry.day() != null && entry.amount() != null)
                .forEach(entry -> byDay.merge(entry.day(), entry.amount(), BigDecimal::add));
        BigDecimal sum = amounts.stream().reduce(BigDecimal::add).orElse(null);
        return switch (measure) {
            case "Sum" -> sum;
            case "Count" -> amounts.size();
            case "Min" -> amounts.stream().min(BigDecimal::compareTo).orElse(null);
            case "Max" -> amounts.stream().max(BigDecimal::compareTo).orElse(null);
            case "Avg" -> sum == null ? null : (Object) (sum.doubleValue() / amounts.size());
            case "Distinct" ->
                facts.stream()
                        .map(RandomLedger.Entry::customer)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count();
            case "FirstNonEmpty" -> byDay.isEmpty() ? sum : byDay.firstEntry().getValue();
            case "LastNonEmpty" -> byDay.isEmpty() ? sum : byDay.lastEntry().getValue();
            case "Average" ->
                byDay.isEmpty()
                        ? sum
                        : (Object) byDay.values().stream()
                                .mapToDouble(BigDecimal::doubleValue)
                                .average()
                                .orElseThrow();
            default -> {
                int step = measure.equals("First") ? 1 : -1;
                yield Stream.iterate(
                                step > 0 ? LocalDate.of(2023, 1, 1) : LocalDate.of(2024, 12, 31),
                                day -> day.plusDays(step))
                        .limit(365 + 366)
                        .filter(day -> sets.stream()
                                .allMatch(set -> set.stream()
                                        .anyMatch(tuple -> tuple.stream()
                                                .allMatch(place ->
                                                        !place.hierarchy().equals("Date")
                                                                || place.holds(RandomLedger.path(day))))))
                        .findFirst()
                        .map(day -> Optional.ofNullable(byDay.get(day)))
                        .orElse(Optional.ofNullable(sum))
                        .orElse(null);
            }
        };
    }

    private static List<BigDecimal> amounts(List<RandomLedger.Entry> facts) {
        return facts.stream()
                .map(RandomLedger.Entry::amount)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Scaled by a number that keeps averages of cents away from a half. */
    private static Long rounded(Object value) {
        return value == null ? null : Math.round(((Number) value).doubleValue() * 1e6 * Math.PI);
    }

    private Grouping grouping(HierarchyView hierarchy) {
        if (random.nextBoolean()) {
            return Grouping.by(hierarchy
                    .levels()
                    .get(random.nextInt(Math.min(4, hierarchy.levels().size()))));
        }
        int[] some = IntStream.generate(() -> anyMember(hierarchy)).limit(8).toArray();
        LevelView level = hierarchy.members().level(some[0]);
        return new Grouping(
                level,
                Arrays.stream(some)
                        .filter(member -> hierarchy.members().level(member).equals(level))
                        .distinct()
                        .toArray());
    }

    /** Most days have no facts, so dates are drawn from those that may. */
    private int anyMember(HierarchyView hierarchy) {
        Members members = hierarchy.members();
        int member = random.nextInt(members.size());
        if (hierarchy.name().equals("Date")) {
            member = random.nextInt(8) == 0
                    ? members.size() - 1
                    : members.named(
                            hierarchy.levels().get(4),
                            RandomLedger.FIRST_DAY.plusDays(random.nextInt(8)).toString());
        }
        while (member > 0 && random.nextInt(3) == 0) {
            member = members.parent(member);
        }
        return random.nextInt(4) == 0 ? members.dataMember(member) : member;
    }

    private static List<Integer> members(Grouping grouping) {
        return Ints.asList(
                grouping.members() != null
                        ? grouping.members()
                        : grouping.hierarchy().members().at(grouping.level()));
    }

    private static List<List<Place>> tuples(Restriction restriction) {
        return IntStream.range(0, restriction.tupleCount())
                .mapToObj(tuple -> IntStream.range(0, restriction.hierarchies().size())
                        .mapToObj(index -> Place.of(
                                restriction.hierarchies().get(index),
                                restriction.members().get(index)[tuple]))
                        .toList())
                .toList();
    }
}
