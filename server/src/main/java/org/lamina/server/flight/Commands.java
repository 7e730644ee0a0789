package org.lamina.server.flight;

import com.google.protobuf.Any;
import com.google.protobuf.Message;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetCatalogs;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetCrossReference;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetDbSchemas;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetExportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetImportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetPrimaryKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetSqlInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetTableTypes;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetTables;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetXdbcTypeInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementQuery;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.RowCursor;
import org.lamina.sql.SqlRequest;
import org.lamina.sql.SqlResult;
import org.lamina.sql.SqlService;
import org.lamina.sql.SqlSignature;
import org.lamina.sql.catalog.SqlCatalog;

/** Answers Flight SQL's commands on one snapshot. */
record Commands(SqlService sql, QueryContext context, Caller caller) {
    private static final List<Class<? extends Message>> KNOWN = List.of(
            CommandStatementQuery.class,
            CommandPreparedStatementQuery.class,
            CommandGetCatalogs.class,
            CommandGetDbSchemas.class,
            CommandGetTables.class,
            CommandGetTableTypes.class,
            CommandGetPrimaryKeys.class,
            CommandGetImportedKeys.class,
            CommandGetExportedKeys.class,
            CommandGetCrossReference.class,
            CommandGetXdbcTypeInfo.class,
            CommandGetSqlInfo.class);

    static Message parse(byte[] command) {
        Any any = FlightSqlUtils.parseOrThrow(command);
        return FlightSqlUtils.unpackOrThrow(
                any,
                KNOWN.stream()
                        .filter(any::is)
                        .findFirst()
                        .orElseThrow(() -> CallStatus.UNIMPLEMENTED
                                .withDescription("Lamina does not support the command '" + any.getTypeUrl() + "'.")
                                .toRuntimeException()));
    }

    Dataset answer(Message command) {
        return switch (command) {
            case CommandStatementQuery query -> query(query.getQuery(), List.of());
            case CommandPreparedStatementQuery query -> {
                Prepared prepared = Prepared.of(query.getPreparedStatementHandle());
                yield new Commands(sql, context, caller.after(prepared.caller()))
                        .query(prepared.sql(), prepared.parameters());
            }
            case CommandGetSqlInfo info -> Abilities.of(info.getInfoList());
            default -> new Metadata(this).answer(command);
        };
    }

    /** Only the schema, for which a prepared statement needs no values yet. */
    Schema schema(Message command) {
        if (command instanceof CommandPreparedStatementQuery query) {
            Prepared prepared = Prepared.of(query.getPreparedStatementHandle());
            if (prepared.parameters().isEmpty()) {
                return ArrowTypes.schema(new Commands(sql, context, caller.after(prepared.caller()))
                        .describe(prepared.sql())
                        .columns());
            }
        }
        return answer(command).schema();
    }

    SqlSignature describe(String statement) {
        return sql.describe(statement, caller.role(), context);
    }

    SqlCatalog catalog() {
        return sql.catalog(caller.role(), context);
    }

    Dataset.Source run(String statement, List<@Nullable Object> parameters) {
        SqlResult result = sql.query(
                request(statement, parameters), context.withAggregates(context.useAggregates() && caller.aggregates()));
        return new Dataset.Source() {
            @Override
            public @Nullable List<@Nullable Object> next() {
                return result.next();
            }

            @Override
            public Optional<RowCursor> batches() {
                return result.batches();
            }
        };
    }

    private Dataset query(String statement, List<@Nullable Object> parameters) {
        return new Dataset(
                ArrowTypes.schema(sql.columns(request(statement, parameters), context)),
                () -> run(statement, parameters));
    }

    private SqlRequest request(String statement, List<@Nullable Object> parameters) {
        return SqlRequest.of(statement).withParameters(parameters).withRole(caller.role());
    }
}
