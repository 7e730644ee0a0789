package org.lamina.engine;

import static org.lamina.engine.TestStore.row;
import static org.lamina.model.expression.Expressions.call;
import static org.lamina.model.expression.Expressions.literal;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.store.Transaction;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;

/** Random sales in a store and in plain lists, and expressions over them paired with what they mean in plain Java. */
final class Shop implements AutoCloseable {
    static final String MODEL = """
            name: Shop
            tables:
              category: {key: id, columns: {id: text, name: text}}
              product:
                key: id
                columns: {id: integer, brand: text, size: integer, category: text}
                references: {category: category}
              sale:
                columns: {at: timestamp, product: integer, channel: text, units: integer, amount: "decimal(18,2)",
                          ticket: bigint}
                references: {product: product}
            cubes:
              Sales:
                fact: sale
                dimensions:
                  Date: {calendar: at}
                  Product: {via: product, levels: {Category: category.name, Brand: brand}}
                  Channel: {levels: {Channel: channel}}
                measures:
                  Amount: {sum: amount}
                  Sold: {count: units}
                  Least: {min: amount}
                  Most: {max: units}
                  Tickets: {distinct: ticket}
                aggregates:
                  - [Date.Month, Product.Category]
                  - [Date.Year, Product.Brand, Channel.Channel]
            """;

    /** An expression, and its value for a sale. */
    record Term(Expression expression, Function<List<Object>, Object> plain) {}

    private static final int PRODUCTS = 3000;

    final TestStore store;
    final List<List<Object>> sales = new ArrayList<>();
    private final Map<Object, List<Object>> products = new LinkedHashMap<>();
    private final Map<Object, List<Object>> categories = new LinkedHashMap<>();
    private final SplittableRandom random;

    Shop(Path folder, SplittableRandom random) {
        this.store = new TestStore(folder, MODEL);
        this.random = random;
    }

    /** Adds, changes and removes rows of both dimension tables. */
    void changeDimensions(int changes) {
        for (int i = 0; i < changes; i++) {
            long id = random.nextInt(PRODUCTS);
            int brand = random.nextInt(40);
            products.put(id, row(id, orNull("b" + brand), orNull((long) random.nextInt(5)), orNull("c" + brand % 8)));
            String category = "c" + random.nextInt(7);
            categories.put(category, row(category, orNull("name " + random.nextInt(5))));
        }
        products.remove((long) random.nextInt(PRODUCTS));
        store.replace("category", List.copyOf(categories.values()));
        // Without refreshing aggregates, as when a load of facts commits at the same time.
        try (HeldLocks locks = store.store().locks().acquire(List.of(LockName.STORE), "test", Duration.ZERO);
                Transaction change = store.store().begin(locks)) {
            change.snapshot().table("product").segments().forEach(change::retire);
            TestStore.stage(change, "product", List.copyOf(products.values()));
            change.commit("products");
        }
    }

    /** Adds one segment of sales in time order. */
    void sell(int count) {
        LocalDateTime start = LocalDateTime.of(2023, 12, 1, 0, 0).plusDays(random.nextInt(90));
        long minutes = 1440L * (1 + random.nextInt(50));
        long ticketStep = random.nextBoolean() ? 1 : 1L << 40;
        boolean nulls = random.nextBoolean();
        List<List<Object>> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            List<Object> sale = row(
                    start.plusMinutes(minutes * i / count),
                    (long) random.nextInt(PRODUCTS),
                    "channel " + random.nextInt(6),
                    (long) random.nextInt(-2, 50),
                    BigDecimal.valueOf(random.nextLong(-5000, 90_000), 2),
                    random.nextInt(300) * ticketStep);
            if (nulls) {
                sale.replaceAll(this::orNull);
            }
            rows.add(sale);
        }
        store.append("sale", rows);
        sales.addAll(rows);
    }

    /** Values that reports group by. */
    List<Term> attributes() {
        Term at = column(0, DataType.TIMESTAMP, "at");
        Term brand = new Term(path(DataType.TEXT, "product", "brand"), sale -> ofProduct(sale, 1));
        return List.of(
                derived(call(Operator.YEAR, at.expression()), at, time -> (long) ((LocalDateTime) time).getYear()),
                derived(call(Operator.MONTH, at.expression()), at, time ->
                        (long) ((LocalDateTime) time).getMonthValue()),
                derived(call(Operator.HOUR, at.expression()), at, time -> (long) ((LocalDateTime) time).getHour()),
                derived(
                        Expressions.cast(at.expression(), DataType.DATE),
                        at,
                        time -> ((LocalDateTime) time).toLocalDate()),
                brand,
                derived(
                        call(Operator.UPPER, brand.expression()),
                        brand,
                        name -> ((String) name).toUpperCase(Locale.ROOT)),
                new Term(path(DataType.TEXT, "product", "category", "name"), sale -> {
                    List<Object> category = categories.get(ofProduct(sale, 3));
                    return category == null ? null : category.get(1);
                }),
                new Term(path(DataType.INTEGER, "product", "size"), sale -> ofProduct(sale, 2)),
                new Term(new Expression.Matched(ColumnPath.of("product")), sale -> products.containsKey(sale.get(1))),
                column(1, DataType.INTEGER, "product"),
                column(2, DataType.TEXT, "channel"),
                column(3, DataType.INTEGER, "units"),
                column(5, DataType.BIGINT, "ticket"));
    }

    /** Values that reports add up. */
    List<Term> amounts() {
        Term units = column(3, DataType.INTEGER, "units");
        Term amount = column(4, DataType.decimal(18, 2), "amount");
        Term size = new Term(path(DataType.INTEGER, "product", "size"), sale -> ofProduct(sale, 2));
        return List.of(
                units,
                amount,
                derived(call(Operator.SUBTRACT, units.expression(), literal(3)), units, value -> (Long) value - 3),
                product(amount, units),
                product(amount, size));
    }

    Term time() {
        return column(0, DataType.TIMESTAMP, "at");
    }

    @Override
    public void close() {
        store.close();
    }

    private Object ofProduct(List<Object> sale, int index) {
        List<Object> product = products.get(sale.get(1));
        return product == null ? null : product.get(index);
    }

    private Object orNull(Object value) {
        return random.nextInt(25) == 0 ? null : value;
    }

    private static Term product(Term decimal, Term whole) {
        return new Term(
                call(Operator.MULTIPLY, decimal.expression(), whole.expression()),
                sale -> (decimal.plain().apply(sale) instanceof BigDecimal a
                                && whole.plain().apply(sale) instanceof Long b)
                        ? a.multiply(BigDecimal.valueOf(b))
                        : null);
    }

    private static Term derived(Expression expression, Term from, UnaryOperator<Object> function) {
        return new Term(expression, from.plain().andThen(value -> value == null ? null : function.apply(value)));
    }

    private static Term column(int index, DataType type, String name) {
        return new Term(path(type, name), sale -> sale.get(index));
    }

    static Expression path(DataType type, String... names) {
        return new Expression.ColumnValue(ColumnPath.of(names), type);
    }
}
