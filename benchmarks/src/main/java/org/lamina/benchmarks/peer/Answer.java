package org.lamina.benchmarks.peer;

import com.google.common.collect.Ordering;
import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.benchmarks.BenchmarkFailure;

/**
 * The rows of a query, and how long it took from sending the text to having read every value.
 *
 * @param doubles the positions, from 0, of the columns whose last digits depend on the order of additions
 */
public record Answer(List<List<String>> rows, Set<Integer> doubles, Duration time) {
    private static final double TOLERANCE = 1e-12;
    private static final String NULL = "NULL";

    public static Answer of(Connection connection, String query) throws SQLException {
        List<List<@Nullable Object>> values = new ArrayList<>();
        long start = System.nanoTime();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            int[] types = new int[result.getMetaData().getColumnCount()];
            for (int column = 0; column < types.length; column++) {
                types[column] = result.getMetaData().getColumnType(column + 1);
            }
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(types.length);
                for (int column = 0; column < types.length; column++) {
                    row.add(
                            types[column] == Types.TIMESTAMP
                                    ? result.getObject(column + 1, LocalDateTime.class)
                                    : result.getObject(column + 1));
                }
                values.add(row);
            }
        }
        return of(values, Duration.ofNanos(System.nanoTime() - start));
    }

    public static Answer of(List<List<@Nullable Object>> values, Duration time) {
        Set<Integer> doubles = new HashSet<>();
        for (List<@Nullable Object> row : values) {
            IntStream.range(0, row.size())
                    .filter(column -> row.get(column) instanceof Double)
                    .forEach(doubles::add);
        }
        return new Answer(
                values.stream()
                        .map(row -> row.stream().map(Answer::text).toList())
                        .toList(),
                doubles,
                time);
    }

    /** Fails unless both hold the same rows, in the same order as far as the given columns decide it. */
    public void requireSameAs(Answer expected, List<Integer> sortColumns, String query) {
        requireEqual(sorted(), expected.sorted(), expected.doubles, "rows", query);
        requireEqual(only(sortColumns), expected.only(sortColumns), Set.of(), "order", query);
    }

    /** Whether both hold exactly the same rows, in any order. */
    public boolean hasRowsOf(Answer other) {
        return sorted().equals(other.sorted());
    }

    public List<List<String>> sorted() {
        return rows.stream()
                .sorted(Ordering.<String>natural().lexicographical())
                .toList();
    }

    private List<List<String>> only(List<Integer> columns) {
        return rows.stream().map(row -> columns.stream().map(row::get).toList()).toList();
    }

    private static void requireEqual(
            List<List<String>> actual, List<List<String>> expected, Set<Integer> doubles, String what, String query) {
        for (int row = 0; row < Math.max(actual.size(), expected.size()); row++) {
            if (row >= Math.min(actual.size(), expected.size())
                    || !match(actual.get(row), expected.get(row), doubles)) {
                throw new BenchmarkFailure("The answers differ in their %s. Lamina has %s where DuckDB has %s, for:%n%s"
                        .formatted(what, describe(actual, row), describe(expected, row), query));
            }
        }
    }

    private static boolean match(List<String> actual, List<String> expected, Set<Integer> doubles) {
        return actual.size() == expected.size()
                && IntStream.range(0, actual.size())
                        .allMatch(column -> actual.get(column).equals(expected.get(column))
                                || (doubles.contains(column) && areClose(actual.get(column), expected.get(column))));
    }

    private static boolean areClose(String one, String other) {
        Double actual = Doubles.tryParse(one);
        Double expected = Doubles.tryParse(other);
        return actual != null && expected != null && Math.abs(actual - expected) <= TOLERANCE * Math.abs(expected);
    }

    private static String describe(List<List<String>> rows, int row) {
        return (row < rows.size() ? rows.get(row).toString() : "no row") + " (of " + rows.size() + ")";
    }

    /** Drivers choose different classes for the same number. */
    private static String text(@Nullable Object value) {
        if (value instanceof Number) {
            return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
        }
        return value == null ? NULL : "'" + value + "'";
    }
}
