package org.lamina.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.engine.TestStore.row;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.engine.TestStore;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.table.Column;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.sql.catalog.SystemTable;

/** The same tables in Lamina and in DuckDB. */
class Twins implements AutoCloseable {
    final TestStore store;
    final SqlService sql;
    private final Path folder;
    private final Connection duckDb;

    Twins(Path folder, String model) throws SQLException {
        this.folder = folder;
        store = new TestStore(folder, model, new SqlExpressionCompiler());
        sql = new SqlService(
                store.engine(),
                List.of(new SystemTable(
                        "snapshots",
                        List.of(new Column("id", DataType.BIGINT)),
                        snapshot -> List.of(List.of(snapshot.id())))));
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("SET threads = 1");
            for (Table table : store.context().snapshot().model().tables().all()) {
                statement.execute(table.columns().stream()
                        .map(column -> '"' + column.name() + "\" " + column.type())
                        .collect(Collectors.joining(", ", "CREATE TABLE \"" + table.name() + "\" (", ")")));
            }
        }
    }

    void append(String table, List<List<Object>> rows) throws SQLException {
        store.append(table, rows);
        try (Statement statement = duckDb.createStatement()) {
            Path file = Files.write(folder.resolve("rows.csv"), Lists.transform(rows, Twins::csv));
            statement.execute(
                    "COPY \"" + table + "\" FROM '" + file + "' (AUTO_DETECT false, ALLOW_QUOTED_NULLS false)");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String csv(List<Object> row) {
        return row.stream()
                .map(value -> value == null ? "" : '"' + Values.toText(value).replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(","));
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

    List<List<Object>> askDuckDb(String query) throws SQLException {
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

    static List<String> spelled(List<List<Object>> rows, boolean ordered) {
        Stream<String> lines =
                rows.stream().map(row -> row.stream().map(Twins::spelled).collect(Collectors.joining(" | ")));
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
