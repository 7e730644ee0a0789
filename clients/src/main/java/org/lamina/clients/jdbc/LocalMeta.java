package org.lamina.clients.jdbc;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;

/**
 * What Avatica asks of its server, answered in the driver: statement handles, connection settings and empty metadata.
 * Statements do not run through it, since that would cost a round trip to open each and another to close it.
 */
final class LocalMeta extends MetaImpl {
    private final AtomicInteger statements = new AtomicInteger();

    LocalMeta(AvaticaConnection connection) {
        super(connection);
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle connection) {
        return new StatementHandle(connection.id, statements.incrementAndGet(), null);
    }

    @Override
    public void closeStatement(StatementHandle statement) {}

    @Override
    public void commit(ConnectionHandle connection) {}

    @Override
    public void rollback(ConnectionHandle connection) {}

    @Override
    public boolean syncResults(StatementHandle statement, QueryState state, long offset) {
        return false;
    }

    @Override
    public StatementHandle prepare(ConnectionHandle connection, String sql, long maxRows) {
        throw bypassed();
    }

    @Override
    @SuppressWarnings("deprecation")
    public ExecuteResult prepareAndExecute(
            StatementHandle statement, String sql, long maxRows, PrepareCallback callback) {
        throw bypassed();
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle statement, String sql, long maxRows, int firstRows, PrepareCallback callback) {
        throw bypassed();
    }

    @Override
    public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle statement, List<String> sql) {
        throw bypassed();
    }

    @Override
    public ExecuteBatchResult executeBatch(StatementHandle statement, List<List<TypedValue>> values) {
        throw bypassed();
    }

    @Override
    public Frame fetch(StatementHandle statement, long offset, int rows) {
        throw bypassed();
    }

    @Override
    @SuppressWarnings("deprecation")
    public ExecuteResult execute(StatementHandle statement, List<TypedValue> values, long maxRows) {
        throw bypassed();
    }

    @Override
    public ExecuteResult execute(StatementHandle statement, List<TypedValue> values, int firstRows) {
        throw bypassed();
    }

    private static IllegalStateException bypassed() {
        return new IllegalStateException("Lamina's statements talk to the server themselves");
    }
}
