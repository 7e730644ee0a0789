package org.lamina.sql;

import static org.lamina.engine.TestStore.row;

import com.google.common.collect.Multimaps;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A small snowflake with NULLs and orphan keys everywhere, in Lamina and in DuckDB. */
final class Shop extends Twins {
    private static final String MODEL = """
            name: Shop
            tables:
              category:
                key: category_id
                columns: {category_id: integer, name: text, margin: double}
              product:
                key: product_id
                columns: {product_id: integer, name: text, brand: text, price: "decimal(8,2)", category_id: integer}
                references: {category_id: category}
              clerk:
                key: code
                columns: {code: text, name: text, boss: text, hired: date}
                references: {boss: clerk}
              sale:
                columns:
                  sale_id: bigint
                  sold_on: date
                  product_id: bigint
                  clerk: text
                  customer: text
                  quantity: integer
                  amount: "decimal(12,2)"
                  weight: double
                  paid: boolean
                  changed_at: timestamp
                references: {product_id: product, clerk: clerk}
              refund:
                columns: {sale_id: bigint, product_id: integer, amount: "decimal(10,3)"}
                references: {product_id: product}
              nothing:
                columns: {product_id: integer, amount: "decimal(10,2)"}
                references: {product_id: product}
            cubes:
              Sales:
                fact: sale
                dimensions:
                  Date: {calendar: sold_on}
                  Product:
                    via: product_id
                    levels: {Category: category_id.name, Brand: brand, Product: {key: product_id, name: name}}
                measures:
                  Amount: {sum: amount}
                  Turnover: {sum: amount * quantity}
                  Quantity: {avg: quantity}
                  Heaviest: {max: weight}
                  Customers: {distinct: customer}
                aggregates:
                  - [Date.Month, Product.Brand]
            """;
    private static final List<String> WORDS =
            List.of("Acme", "acme", "Bolt", "Çedilla", "o'Neil", "", "ｚ", "😀 x", "50%_off");

    private final Random random;

    Shop(Path folder, long seed, String moreModel) throws SQLException {
        super(folder, MODEL + moreModel);
        random = new Random(seed);
        fill();
    }

    private void add(String table, int first, int count, IntFunction<List<Object>> maker) throws SQLException {
        append(table, IntStream.range(first, first + count).mapToObj(maker).toList());
    }

    private void fill() throws SQLException {
        add("category", 0, 4, id -> row(id, word(), maybe(random.nextInt(8) / 4.0)));
        add("product", 0, 14, id -> row(id, "p" + id, word(), decimal(5000, 2), maybe(random.nextInt(6))));
        add("clerk", 0, 6, id -> row("c" + id, word(), maybe("c" + random.nextInt(8)), day()));
        List<List<Object>> sales = IntStream.range(0, 300)
                .mapToObj(id -> row(
                        id,
                        day(),
                        maybe(random.nextInt(16) + 1),
                        maybe("c" + random.nextInt(7)),
                        word(),
                        maybe(random.nextInt(12) - 2),
                        decimal(20_000, 2),
                        maybe(random.nextInt(400) / 8.0 - 5),
                        maybe(random.nextBoolean()),
                        maybe(LocalDateTime.of(2024, 3, 30, 0, 0)
                                .plus(random.nextLong(300_000_000_000L), ChronoUnit.MICROS))))
                .toList();
        // A segment for each month, as a partitioned table has, and one for the sales without a day.
        for (Collection<List<Object>> month : Multimaps.index(
                        sales, sale -> sale.get(1) instanceof LocalDate day ? day.getMonthValue() : 0)
                .asMap()
                .values()) {
            append("sale", List.copyOf(month));
        }
        add("refund", 0, 25, id -> row(maybe(random.nextInt(320)), maybe(random.nextInt(16)), decimal(90_000, 3)));
    }

    private Object maybe(Object value) {
        return random.nextInt(9) == 0 ? null : value;
    }

    private Object word() {
        return maybe(WORDS.get(random.nextInt(WORDS.size())));
    }

    private Object day() {
        return maybe(LocalDate.of(2023, 12, 1).plusDays(random.nextInt(125)));
    }

    private Object decimal(int bound, int scale) {
        return maybe(BigDecimal.valueOf(random.nextInt(bound) - bound / 10, scale));
    }
}
