package org.lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lamina.engine.Shop.Term;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.ResultColumn;
import org.lamina.engine.query.RowCursor;
import org.lamina.engine.query.RowQuery;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.Kind;
import org.lamina.model.type.Values;

/** Random queries on random data, against loops over plain lists. */
class RandomQueriesTest {
    private static final int QUERIES_PER_STATE = 40;

    private record Measure(Aggregator aggregator, Term term) {}

    @TempDir
    Path folder;

    private SplittableRandom random;
    private Shop shop;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("lamina.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void answersEqualAPlainLoopWithAggregatesOnAndOff(long seed) {
        random = new SplittableRandom(seed);
        int servedByAggregates = 0;
        try (Shop opened = new Shop(folder, random)) {
            shop = opened;
            shop.changeDimensions(6000);
            // The last segment is indexed, with or without a bucket for each product, and the larger has two readers.
            for (int rows : new int[] {1, 300, 9000, 0, 50, 0, seed % 3 == 0 ? 135_000 : 17_000}) {
                if (rows == 0) {
                    shop.changeDimensions(3);
                } else {
                    shop.sell(rows);
                }
                for (int i = 0; i < QUERIES_PER_STATE; i++) {
                    servedByAggregates += check() ? 1 : 0;
                }
            }
            assertThat(shop.store.engine().wrongAggregates("sale", shop.store.context()))
                    .isEmpty();
        }
        assertThat(servedByAggregates).isPositive();
    }

    /** Returns whether an aggregate served. */
    private boolean check() {
        List<Term> conditions = some(3, this::condition);
        List<Term> keys = some(3, () -> pick(shop.attributes()));
        List<Measure> measures = some(2, this::measure);
        CubeQuery query = new CubeQuery(
                "sale",
                Expressions.and(expressions(conditions)),
                expressions(keys),
                measures.stream()
                        .map(each ->
                                new Aggregation(each.aggregator(), each.term().expression()))
                        .toList());
        List<List<Object>> passing = shop.sales.stream()
                .filter(sale -> conditions.stream()
                        .allMatch(each -> Objects.equals(each.plain().apply(sale), true)))
                .toList();

        Map<List<Object>, List<List<Object>>> groups =
                passing.stream().collect(Collectors.groupingBy(sale -> values(keys, sale)));
        Map<List<Object>, List<Object>> expected = new HashMap<>();
        (keys.isEmpty() ? Map.of(List.<Object>of(), passing) : groups)
                .forEach((key, sales) -> expected.put(
                        key,
                        measures.stream().map(each -> aggregate(each, sales)).toList()));

        QueryContext context = shop.store.context();
        CubeResult tuned = shop.store.engine().aggregate(query, context);
        CubeResult plain = shop.store.engine().aggregate(query, context.withAggregates(false));
        assertThat(byKey(plain).equals(expected)).as("from facts: %s", query).isTrue();
        assertThat(byKey(tuned).equals(expected))
                .as("%s: %s", tuned.report(), query)
                .isTrue();
        assertThat(rows(new RowQuery("sale", query.filter(), query.groupBy()), context)
                        .equals(passing.stream().map(sale -> values(keys, sale)).toList()))
                .as("rows of %s", query)
                .isTrue();
        return tuned.report().reads().stream().anyMatch(read -> read.aggregate().isPresent());
    }

    private Measure measure() {
        Aggregator aggregator = pick(List.of(
                Aggregator.SUM,
                Aggregator.SUM,
                Aggregator.COUNT,
                Aggregator.MIN,
                Aggregator.MAX,
                Aggregator.DISTINCT_COUNT));
        return new Measure(
                aggregator,
                pick((aggregator == Aggregator.SUM || random.nextBoolean()) ? shop.amounts() : shop.attributes()));
    }

    private Term condition() {
        Term term = random.nextInt(8) == 0
                ? shop.time()
                : pick(random.nextInt(5) == 0 ? shop.amounts() : shop.attributes());
        Object value = term.plain().apply(pick(shop.sales));
        if (random.nextInt(6) == 0) {
            Term first = condition();
            Term second = condition();
            return new Term(
                    Expressions.or(expressions(List.of(first, second))),
                    sale -> values(List.of(first, second), sale).contains(true));
        }
        if (random.nextInt(5) == 0) {
            List<Term> operands = random.nextBoolean() ? List.of(term) : List.of(term, pick(shop.attributes()));
            List<List<Object>> tuples = some(5, () -> values(operands, pick(shop.sales)));
            return new Term(
                    new Expression.In(expressions(operands), tuples), sale -> tuples.contains(values(operands, sale)));
        }
        if (value == null) {
            return new Term(
                    Expressions.call(Operator.IS_NULL, term.expression()),
                    sale -> term.plain().apply(sale) == null);
        }
        Map.Entry<Operator, IntPredicate> comparison = pick(List.of(
                Map.entry(Operator.EQUAL, order -> order == 0),
                Map.entry(Operator.NOT_EQUAL, order -> order != 0),
                Map.entry(Operator.LESS, order -> order < 0),
                Map.entry(Operator.LESS_OR_EQUAL, order -> order <= 0),
                Map.entry(Operator.GREATER, order -> order > 0),
                Map.entry(Operator.GREATER_OR_EQUAL, order -> order >= 0)));
        return new Term(
                Expressions.call(comparison.getKey(), term.expression(), Expressions.literal(value)),
                term.plain().andThen(own -> own != null && comparison.getValue().test(Values.compare(own, value))));
    }

    private static Object aggregate(Measure measure, List<List<Object>> sales) {
        Stream<Object> values = sales.stream().map(measure.term().plain()).filter(Objects::nonNull);
        return switch (measure.aggregator()) {
            case COUNT -> values.count();
            case DISTINCT_COUNT -> values.distinct().count();
            case MIN -> values.min(Values::compare).orElse(null);
            case MAX -> values.max(Values::compare).orElse(null);
            default ->
                values.map(value -> new BigDecimal(value.toString()))
                        .reduce(BigDecimal::add)
                        .<Object>map(sum -> measure.term().expression().type().kind() == Kind.INTEGER
                                ? (Object) sum.longValueExact()
                                : sum)
                        .orElse(null);
        };
    }

    private List<List<Object>> rows(RowQuery query, QueryContext context) {
        RowCursor cursor = shop.store.engine().scan(query, context);
        List<List<Object>> rows = new ArrayList<>();
        for (int count = cursor.nextBatch(); count > 0; count = cursor.nextBatch()) {
            IntStream.range(0, count).forEach(row -> rows.add(valuesAt(cursor.columns(), row)));
        }
        return rows;
    }

    private static Map<List<Object>, List<Object>> byKey(CubeResult result) {
        return IntStream.range(0, result.rowCount())
                .boxed()
                .collect(
                        Collectors.toMap(row -> valuesAt(result.keys(), row), row -> valuesAt(result.measures(), row)));
    }

    private static List<Object> valuesAt(List<ResultColumn> columns, int row) {
        return columns.stream().map(column -> column.value(row)).toList();
    }

    private static List<Object> values(List<Term> terms, List<Object> sale) {
        return terms.stream().map(term -> term.plain().apply(sale)).toList();
    }

    private static List<Expression> expressions(List<Term> terms) {
        return terms.stream().map(Term::expression).toList();
    }

    private <T> List<T> some(int most, Supplier<T> next) {
        return Stream.generate(next).limit(random.nextInt(most + 1)).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
