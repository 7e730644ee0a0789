package org.lamina.loader.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One read-only transaction in a source, in which all queries see the same state if the database can do that. */
public final class SourceSession implements AutoCloseable {
    private static final int FETCHED_ROWS = 10_000;

    /** Reads a result. */
    @FunctionalInterface
    interface ResultReader<T> {
        T read(ResultSet result) throws SQLException;
    }

    private final Login login;
    private final Connection connection;
    private final String quote;
    private final String product;
    private volatile @Nullable PreparedStatement running;
    private volatile boolean cancelled;

    SourceSession(Login login, Connection connection) throws SQLException {
        this.login = login;
        this.connection = connection;
        try {
            DatabaseMetaData database = connection.getMetaData();
            quote = database.getIdentifierQuoteString().strip();
            product = database.getDatabaseProductName();
            askForSteadyReads(connection, database);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** Stops the query that is running, from any thread. Called again, it cuts off a source that does not answer. */
    public void cancel() {
        boolean askedBefore = cancelled;
        cancelled = true;
        PreparedStatement statement = running;
        try {
            if (statement != null && askedBefore) {
                connection.abort(Runnable::run);
            } else if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException endedOrUnsupported) {
            // The reader stops at its next row.
        }
    }

    @Override
    public void close() {
        try (connection) {
            connection.rollback();
        } catch (SQLException lost) {
            // Nothing was written, and the pool drops a broken connection.
        }
    }

    boolean isCancelled() {
        return cancelled;
    }

    String source() {
        return login.source();
    }

    String quoted(String identifier) {
        return quote.isEmpty() ? identifier : quote + identifier.replace(quote, quote + quote) + quote;
    }

    /** SQLite holds dates as text or numbers, whatever a column's declared type. */
    boolean hasTemporalTypes() {
        return !product.equals("SQLite");
    }

    /** Runs a query with bound values. The subject names what is read, for a message. */
    <T> T query(String subject, String sql, List<Object> values, ResultReader<T> reader) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            running = statement;
            statement.setFetchSize(FETCHED_ROWS);
            for (int index = 0; index < values.size(); index++) {
                statement.setObject(index + 1, values.get(index));
            }
            try (ResultSet result = statement.executeQuery()) {
                return reader.read(result);
            }
        } catch (SQLException e) {
            throw new SourceException(login, "read " + subject, e);
        } finally {
            running = null;
        }
    }

    /** Moves to the next row, unless the session is cancelled. */
    boolean next(ResultSet result) throws SQLException {
        if (cancelled) {
            throw new SQLException("The query was cancelled.");
        }
        return result.next();
    }

    /** Begins a new transaction, as some databases demand after an error. */
    void restart() {
        try {
            connection.rollback();
        } catch (SQLException e) {
            throw new SourceException(login, "end a transaction", e);
        }
    }

    private static void askForSteadyReads(Connection connection, DatabaseMetaData database) {
        try {
            if (database.supportsTransactionIsolationLevel(Connection.TRANSACTION_REPEATABLE_READ)) {
                connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            }
            connection.setReadOnly(true);
        } catch (SQLException unsupported) {
            // Some embedded databases fix both when they open. A lost connection shows in the first query.
        }
    }
}
