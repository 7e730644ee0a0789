package org.lamina.benchmarks.peer;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import org.lamina.benchmarks.ssb.SsbData;
import org.lamina.benchmarks.ssb.SsbTable;

/** A DuckDB database file, open in this process with its default settings: every core and most of the memory. */
public final class DuckDb implements AutoCloseable {
    private final Connection connection;

    public DuckDb(Path file) throws SQLException {
        this(file.toString());
    }

    private DuckDb(String place) throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:" + place);
        // A container's limits may leave the JVM fewer cores than DuckDB would count.
        execute("SET threads = " + Runtime.getRuntime().availableProcessors());
    }

    /** One that lasts until it is closed. */
    public static DuckDb inMemory() throws SQLException {
        return new DuckDb(":memory:");
    }

    /** The rows of any CSV file, as something to select from. An empty cell is NULL unless it is quoted. */
    public static String csvAsText(Path file) {
        return "read_csv(%s, header = true, all_varchar = true, delim = ',', quote = '\"', escape = '\"', allow_quoted_nulls = false)"
                .formatted(literal(file.toString()));
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The rows of some of a table's CSV files, in order, as something to select from. */
    public static String csv(SsbTable table, List<Path> files) {
        String names = files.stream().map(file -> literal(file.toString())).collect(Collectors.joining(", "));
        String columns = table.columns().stream()
                .map(column -> column.replace(" ", ": '") + "'")
                .collect(Collectors.joining(", "));
        return "read_csv([%s], header = true, auto_detect = false, columns = {%s})".formatted(names, columns);
    }

    /** Creates, fills and checkpoints the five tables. */
    public void load(SsbData data) throws SQLException {
        for (SsbTable table : SsbTable.values()) {
            execute("CREATE TABLE %s (%s)".formatted(table.tableName(), String.join(", ", table.columns())));
            execute("INSERT INTO %s FROM %s".formatted(table.tableName(), csv(table, data.files(table))));
        }
        execute("CHECKPOINT");
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public Answer ask(String query) throws SQLException {
        return Answer.of(connection, query);
    }

    public String version() throws SQLException {
        return connection.getMetaData().getDatabaseProductVersion();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
