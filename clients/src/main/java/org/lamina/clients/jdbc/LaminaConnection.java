package org.lamina.clients.jdbc;

import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.BuiltInConnectionProperty;
import org.apache.calcite.avatica.InternalProperty;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.apache.calcite.avatica.util.Casing;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.Reply;
import org.lamina.clients.jdbc.wire.Request;

/** A connection. It has no transactions: each statement reads the latest snapshot, from start to finish. */
final class LaminaConnection extends AvaticaConnection {
    private static final String CATALOG = "lamina";

    private final Transport transport;
    private volatile @Nullable String schema;

    private LaminaConnection(UnregisteredDriver driver, AvaticaFactory factory, Address address) {
        super(driver, factory, address.url, avaticaProperties(address));
        this.transport = new Transport(address);
        properties.put(InternalProperty.CASE_SENSITIVE, false);
        properties.put(InternalProperty.UNQUOTED_CASING, Casing.UNCHANGED);
    }

    static LaminaConnection open(UnregisteredDriver driver, AvaticaFactory factory, Address address)
            throws SQLException {
        LaminaConnection connection = new LaminaConnection(driver, factory, address);
        try {
            connection.greet(DriverManager.getLoginTimeout());
        } catch (SQLException e) {
            connection.transport.close();
            throw e;
        }
        return connection;
    }

    /** The caller's properties never reach Avatica, some of whose own name classes to load. */
    private static Properties avaticaProperties(Address address) {
        Properties properties = new Properties();
        properties.setProperty("user", address.user);
        properties.setProperty(BuiltInConnectionProperty.FETCH_SIZE.camelName(), "0");
        return properties;
    }

    Reply call(Request request, Transport.Line line) throws SQLException {
        return transport.call(request, line, getNetworkTimeout());
    }

    AvaticaResultSet newResultSet(AvaticaStatement statement, Meta.Signature signature) throws SQLException {
        return factory.newResultSet(statement, null, signature, getTimeZone(), null);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkOpen();
        Reply description = call(new Request(Request.Action.DESCRIBE, sql), new Transport.Line());
        return factory.newPreparedStatement(
                this, null, Signatures.of(sql, description), type, concurrency, holdability);
    }

    @Override
    public boolean isValid(int seconds) throws SQLException {
        if (!super.isValid(seconds)) {
            return false;
        }
        try {
            greet(seconds);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    @Override
    public String getCatalog() {
        return CATALOG;
    }

    @Override
    public @Nullable String getSchema() {
        return schema;
    }

    @Override
    public String nativeSQL(String sql) {
        return sql;
    }

    @Override
    public Map<String, Class<?>> getTypeMap() {
        return new HashMap<>();
    }

    @Override
    public void abort(Executor executor) throws SQLException {
        close();
    }

    @Override
    public void close() throws SQLException {
        try {
            for (AvaticaStatement statement : List.copyOf(statementMap.values())) {
                statement.close();
            }
        } finally {
            super.close();
            transport.close();
        }
    }

    @Override
    protected void checkOpen() throws SQLException {
        if (isClosed()) {
            throw Failures.of("08003", "The connection is closed.");
        }
    }

    private void greet(int seconds) throws SQLException {
        Reply reply = transport.call(new Request(Request.Action.CONNECT, ""), new Transport.Line(), (int)
                Math.min(Integer.MAX_VALUE, seconds * 1000L));
        schema = reply.rows.isEmpty() ? null : (String) reply.rows.get(0).get(0);
    }
}
