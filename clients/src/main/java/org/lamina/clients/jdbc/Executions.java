package org.lamina.clients.jdbc;

import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.Reply;
import org.lamina.clients.jdbc.wire.Request;

/** Runs one statement's queries, one after another, and lets any thread cancel the current one. */
final class Executions {
    private final LaminaConnection connection;
    private final AvaticaStatement statement;
    private volatile Transport.Line line = new Transport.Line();

    Executions(LaminaConnection connection, AvaticaStatement statement) {
        this.connection = connection;
        this.statement = statement;
    }

    /** Closes the statement's last result, and opens the next. */
    AvaticaResultSet run(String sql, List<@Nullable Object> parameters) throws SQLException {
        statement.getMoreResults();
        Request request = new Request(Request.Action.EXECUTE, sql);
        request.parameters = parameters;
        request.maxRows = statement.getLargeMaxRows();
        request.fetchSize = statement.getFetchSize();
        request.timeoutSeconds = statement.getQueryTimeout();
        Transport.Line own = new Transport.Line();
        line = own;
        Reply first = connection.call(request, own);
        Meta.Signature signature = Signatures.of(sql, first);
        AvaticaResultSet result = connection.newResultSet(statement, signature);
        return result.execute2(
                new RemoteRows(connection, own, first, result, request.timeoutSeconds), signature.columns);
    }

    void cancel() {
        line.cut();
    }
}
