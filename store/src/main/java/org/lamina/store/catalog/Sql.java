package org.lamina.store.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs statements with bound values on one catalog connection, preparing each text once. */
public final class Sql {
    /** Reads the current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    Sql(Connection connection) {
        this.connection = connection;
    }

    /** Returns the number of rows changed. */
    public int update(String text, @Nullable Object... values) throws SQLException {
        try {
            return bind(text, values).executeUpdate();
        } catch (SQLException e) {
            throw forget(text, e);
        }
    }

    public <T> List<T> list(String text, RowReader<T> reader, @Nullable Object... values) throws SQLException {
        try (ResultSet rows = bind(text, values).executeQuery()) {
            List<T> read = new ArrayList<>();
            while (rows.next()) {
                read.add(reader.read(rows));
            }
            return read;
        } catch (SQLException e) {
            throw forget(text, e);
        }
    }

    /** The one number that a query gives; zero for NULL. */
    public long number(String text, @Nullable Object... values) throws SQLException {
        return list(text, row -> row.getLong(1), values).get(0);
    }

    void executeOnce(String text) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(text);
        }
    }

    void close() throws SQLException {
        connection.close();
    }

    /** The driver finalizes a statement that fails, so it has to be prepared again. */
    private SQLException forget(String text, SQLException failure) {
        prepared.remove(text);
        return failure;
    }

    private PreparedStatement bind(String text, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = prepared.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text);
            prepared.put(text, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }
}
