package org.lamina.clients.jdbc;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Exceptions of the classes that JDBC gives to each SQLSTATE. */
final class Failures {
    static final String CANNOT_CONNECT = "08001";
    static final String CONNECTION_LOST = "08006";
    static final String OUT_OF_RANGE = "22003";
    static final String WRONG_TYPE = "22018";
    static final String NO_VALUE = "07001";
    static final String NO_COLUMN = "07009";
    static final String NO_ROW = "24000";

    /** By the server, which does so when a timeout has passed. */
    private static final String STOPPED = "57014";

    private Failures() {}

    static SQLException of(String state, String message) {
        return of(state, message, null);
    }

    static SQLException of(String state, String message, @Nullable Throwable cause) {
        switch (state.substring(0, 2)) {
            case "08":
                return new SQLNonTransientConnectionException(message, state, cause);
            case "22":
                return new SQLDataException(message, state, cause);
            case "28":
                return new SQLInvalidAuthorizationSpecException(message, state, cause);
            case "42":
                return new SQLSyntaxErrorException(message, state, cause);
            default:
                return state.equals(STOPPED)
                        ? new SQLTimeoutException(message, state, cause)
                        : new SQLException(message, state, cause);
        }
    }

    static void checkOpen(Statement statement) throws SQLException {
        if (statement.isClosed()) {
            throw of("26000", "The statement is closed.");
        }
    }

    static SQLException cancelled() {
        return new SQLException("The statement was cancelled.", STOPPED);
    }

    static SQLException readOnly() {
        return new SQLException("Lamina's SQL is read-only: use executeQuery.", "25006");
    }

    static SQLException unsupported(String what) {
        return new SQLFeatureNotSupportedException("Lamina does not support " + what + ".", "0A000");
    }
}
