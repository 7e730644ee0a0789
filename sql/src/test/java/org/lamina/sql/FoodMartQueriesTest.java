package org.lamina.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.model.error.LaminaException;

/**
 * The statements that Mondrian sends for FoodMart give DuckDB's answers. Loading takes most of a minute, so this runs only
 * with {@code -Dfoodmart=COUNT}, on a seeded sample of that many.
 */
@EnabledIfSystemProperty(named = "foodmart", matches = "\\d+")
class FoodMartQueriesTest {
    private static final Map<String, String> KEYS = Map.of(
            "time_id", "time_by_day",
            "product_id", "product",
            "product_class_id", "product_class",
            "customer_id", "customer",
            "promotion_id", "promotion",
            "store_id", "store",
            "warehouse_id", "warehouse",
            "employee_id", "employee");

    @Test
    void agreesWithDuckDb(@TempDir Path folder) throws Exception {
        List<String> statements = statements();
        Collections.shuffle(statements, new Random(1));
        List<String> sample =
                statements.stream().limit(Long.getLong("foodmart")).toList();
        Map<String, String> failures = new TreeMap<>();
        int compared = 0;
        try (Twins twins = load(folder)) {
            for (String query : sample) {
                List<List<Object>> expected;
                try {
                    expected = twins.askDuckDb(query);
                } catch (SQLException notForDuckDb) {
                    continue;
                }
                compared++;
                try {
                    // Many of them sort by too few columns to fix the order.
                    if (!Twins.spelled(twins.ask(query), false).equals(Twins.spelled(expected, false))) {
                        failures.put(query, "another answer");
                    }
                } catch (LaminaException e) {
                    failures.put(query, e.getMessage());
                }
            }
        }
        System.out.println(
                "Compared " + compared + " of " + sample.size() + " statements; " + failures.size() + " differ.");
        assertThat(failures).isEmpty();
        assertThat(compared).isGreaterThan(sample.size() * 9 / 10);
    }

    private static List<String> statements() throws IOException {
        List<String> statements = new ArrayList<>();
        JsonFactory lenient = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
                .build();
        try (JsonParser parser =
                lenient.createParser(Resources.getResource("queries.json").openStream())) {
            while (parser.nextToken() != null) {
                if ("sql".equals(parser.currentName())) {
                    statements.add(parser.nextTextValue());
                }
            }
        }
        return statements;
    }

    private static Twins load(Path folder) throws SQLException {
        try (Connection source =
                        DriverManager.getConnection("jdbc:hsqldb:res:foodmart;shutdown=true", "FOODMART", "FOODMART");
                Statement statement = source.createStatement();
                ResultSet tables = source.getMetaData().getTables(null, "foodmart", "%", null)) {
            List<String> names = new ArrayList<>();
            StringBuilder model = new StringBuilder("name: foodmart\ntables:\n");
            while (tables.next()) {
                String name = tables.getString("TABLE_NAME");
                names.add(name);
                model.append(definition(
                        name, statement.executeQuery(allOf(name) + " LIMIT 1").getMetaData()));
            }
            Twins twins = new Twins(folder, model.toString());
            for (String name : names) {
                twins.append(name, rows(statement.executeQuery(allOf(name))));
            }
            return twins;
        }
    }

    private static String allOf(String table) {
        return "SELECT * FROM \"foodmart\".\"" + table + "\"";
    }

    private static String definition(String table, ResultSetMetaData data) throws SQLException {
        StringJoiner columns = new StringJoiner(", ");
        StringJoiner references = new StringJoiner(", ");
        String key = "";
        for (int column = 1; column <= data.getColumnCount(); column++) {
            String name = data.getColumnName(column);
            String type = switch (data.getColumnType(column)) {
                case Types.DECIMAL -> "\"decimal(" + data.getPrecision(column) + "," + data.getScale(column) + ")\"";
                case Types.SMALLINT -> "integer";
                case Types.VARCHAR -> "text";
                default -> data.getColumnTypeName(column);
            };
            columns.add(name + ": " + type);
            if (table.equals(KEYS.get(name))) {
                key = "key: " + name + ", ";
            } else if (KEYS.containsKey(name)) {
                references.add(name + ": " + KEYS.get(name));
            }
        }
        return "  " + table + ": {" + key + "columns: {" + columns + "}, references: {" + references + "}}\n";
    }

    private static List<List<Object>> rows(ResultSet result) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        while (result.next()) {
            Object[] row = new Object[result.getMetaData().getColumnCount()];
            for (int column = 0; column < row.length; column++) {
                row[column] = result.getObject(column + 1) instanceof Timestamp
                        ? result.getObject(column + 1, LocalDateTime.class)
                        : result.getObject(column + 1);
            }
            rows.add(Arrays.asList(row));
        }
        return rows;
    }
}
