package org.lamina.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.engine.TestStore.row;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.engine.TestStore;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.table.Column;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.sql.catalog.SystemTable;

/** A small snowflake with NULLs and orphan keys everywhere, in Lamina and in DuckDB. */
final class Shop implements AutoCloseable {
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

    final TestStore store;
    final SqlService sql;
    private final Connection duckDb;
    private final Random random;

    Shop(Path folder, long seed, String moreModel) throws SQLException {
        store = new TestStore(folder, MODEL + moreModel, new SqlExpressionCompiler());
        sql = new SqlService(
                store.engine(),
                List.of(new SystemTable(
                        "snapshots",
                        List.of(new Column("id", DataType.BIGINT)),
                        snapshot -> List.of(List.of(snapshot.id())))));
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        random = new Random(seed);
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("SET threads = 1");
            for (Table table : store.context().snapshot().model().tables().all()) {
                statement.execute(table.columns().stream()
                        .map(column -> column.name() + " " + column.type())
                        .collect(Collectors.joining(", ", "CREATE TABLE " + table.name() + " (", ")")));
            }
        }
        fill();
    }

    private void fill() throws SQLException {
        add("category", 0, 4, id -> row(id, word(), maybe(random.nextInt(8) / 4.0)));
        add("product", 0, 14, id -> row(id, "p" + id, word(), decimal(5000, 2), maybe(random.nextInt(6))));
        add("clerk", 0, 6, id -> row("c" + id, word(), maybe("c" + random.nextInt(8)), day()));
        for (int first = 0; first < 300; first += 100) {
            add(
                    "sale",
                    first,
                    100,
                    id -> row(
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
                                    .plus(random.nextLong(300_000_000_000L), ChronoUnit.MICROS))));
        }
        add("refund", 0, 25, id -> row(maybe(random.nextInt(320)), maybe(random.nextInt(16)), decimal(90_000, 3)));
    }

    private void add(String table, int first, int count, IntFunction<List<Object>> maker) throws SQLException {
        List<List<Object>> rows =
                IntStream.range(first, first + count).mapToObj(maker).toList();
        store.append(table, rows);
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(rows.stream()
                    .map(row -> row.stream().map(Shop::literal).collect(Collectors.joining(",", "(", ")")))
                    .collect(Collectors.joining(",", "INSERT INTO " + table + " VALUES ", "")));
        }
    }

    private static String literal(Object value) {
        return value == null ? "NULL" : "'" + Values.toText(value).replace("'", "''") + "'";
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

    List<List<Object>> ask(String query) {
        return ask(SqlRequest.of(query), store.context());
    }

    List<List<Object>> ask(SqlRequest request, QueryContext context) {
        try (SqlResult result = sql.query(request, context)) {
            List<List<Object>> rows = new ArrayList<>();
            for (List<Object> row = result.next(); row != null; row = result.next()) {
                assertThat(row).hasSameSizeAs(result.columns());
                for (int column = 0; column < row.size(); column++) {
                    DataType type = result.columns().get(column).type();
                    Object value = row.get(column);
                    assertThat(value == null || type.kind().valueClass().isInstance(value))
                            .as("%s is a %s", value, type)
                            .isTrue();
                    assertThat(!(value instanceof BigDecimal decimal) || decimal.scale() == type.scale())
                            .as("%s is a %s", value, type)
                            .isTrue();
                }
                rows.add(row);
            }
            return rows;
        }
    }

    String plan(String query) {
        return String.join("\n", sql.explain(SqlRequest.of(query), store.context()));
    }

    /** Checks the answer with aggregates, without them, and without push-down. Only an outermost ORDER BY fixes the order. */
    void assertAgrees(String query, String forDuckDb) throws SQLException {
        boolean ordered = query.matches("(?is).*order by (?:[^()]|\\([^()]*\\))*");
        List<String> expected = spelled(askDuckDb(forDuckDb), ordered);
        QueryContext context = store.context();
        SqlRequest request = SqlRequest.of(query);
        assertThat(spelled(ask(request.withoutPushDown(), context), ordered))
                .as("without push-down: %s", query)
                .isEqualTo(expected);
        assertThat(spelled(ask(request, context.withAggregates(false)), ordered))
                .as("from facts: %s", query)
                .isEqualTo(expected);
        assertThat(spelled(ask(request, context), ordered))
                .as("with aggregates: %s", query)
                .isEqualTo(expected);
    }

    private List<List<Object>> askDuckDb(String query) throws SQLException {
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<List<Object>> rows = new ArrayList<>();
            ResultSetMetaData columns = result.getMetaData();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    row.add(
                            columns.getColumnType(column) == Types.TIMESTAMP
                                    ? result.getObject(column, LocalDateTime.class)
                                    : result.getObject(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private static List<String> spelled(List<List<Object>> rows, boolean ordered) {
        Stream<String> lines =
                rows.stream().map(row -> row.stream().map(Shop::spelled).collect(Collectors.joining(" | ")));
        return (ordered ? lines : lines.sorted()).toList();
    }

    /** A double is compared to 11 digits, rounded twice so that one just either side of a half reads the same. */
    private static String spelled(Object value) {
        if (value instanceof Double number) {
            return spelled(BigDecimal.valueOf(number)
                    .round(new MathContext(13))
                    .setScale(11, RoundingMode.HALF_UP)
                    .round(new MathContext(11)));
        }
        if (value instanceof Number number) {
            return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
        }
        return value instanceof String
                ? "'" + value + "'"
                : String.valueOf(value).replace("T00:00", "");
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
        store.close();
    }
}
