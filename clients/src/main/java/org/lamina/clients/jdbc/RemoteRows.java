package org.lamina.clients.jdbc;

import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.Reply;
import org.lamina.clients.jdbc.wire.Request;

/** A result's rows: those of the first reply, and then those that the server's cursor holds. */
final class RemoteRows implements Cursor {
    private final LaminaConnection connection;
    private final Transport.Line line;
    private final ResultSet result;
    private final int timeoutSeconds;
    private Iterator<List<@Nullable Object>> rows;
    private String cursor;
    private long position;
    private @Nullable List<@Nullable Object> row;
    private boolean wasNull;

    RemoteRows(LaminaConnection connection, Transport.Line line, Reply first, ResultSet result, int timeoutSeconds) {
        this.connection = connection;
        this.line = line;
        this.result = result;
        this.timeoutSeconds = timeoutSeconds;
        this.rows = first.rows.iterator();
        this.cursor = first.cursor;
    }

    @Override
    public List<Accessor> createAccessors(List<ColumnMetaData> columns, Calendar calendar, ArrayImpl.Factory arrays) {
        List<Accessor> accessors = new ArrayList<>();
        columns.forEach(column -> accessors.add(new ColumnReader(this, column)));
        // Avatica's own error for a number out of range has no SQLSTATE.
        return new AbstractList<>() {
            @Override
            public Accessor get(int index) {
                return index >= 0 && index < accessors.size() ? accessors.get(index) : noColumn(index + 1);
            }

            @Override
            public int size() {
                return accessors.size();
            }
        };
    }

    @Override
    public boolean next() throws SQLException {
        row = null;
        line.check();
        while (!rows.hasNext() && !cursor.isEmpty()) {
            Request request = new Request(Request.Action.FETCH, cursor);
            request.position = position;
            request.fetchSize = result.getFetchSize();
            request.timeoutSeconds = timeoutSeconds;
            Reply reply = connection.call(request, line);
            rows = reply.rows.iterator();
            cursor = reply.cursor;
        }
        if (rows.hasNext()) {
            row = rows.next();
            position++;
        }
        return row != null;
    }

    @Nullable
    Object value(int column) throws SQLException {
        if (row == null) {
            throw Failures.of(Failures.NO_ROW, "The result is not on a row: call next().");
        }
        Object value = row.get(column);
        wasNull = value == null;
        return value;
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public void close() {
        try {
            if (!cursor.isEmpty()) {
                connection.call(new Request(Request.Action.CLOSE, cursor), new Transport.Line());
            }
        } catch (SQLException unreachable) {
            // The server frees a cursor that nobody reads.
        }
    }

    private static Accessor noColumn(int number) {
        return (Accessor) Proxy.newProxyInstance(
                Accessor.class.getClassLoader(), new Class<?>[] {Accessor.class}, (proxy, getter, arguments) -> {
                    throw Failures.of(Failures.NO_COLUMN, "The result has no column number " + number + ".");
                });
    }
}
