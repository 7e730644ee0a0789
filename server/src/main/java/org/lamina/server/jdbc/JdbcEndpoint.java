package org.lamina.server.jdbc;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.clients.jdbc.wire.Field;
import org.lamina.clients.jdbc.wire.FieldType;
import org.lamina.clients.jdbc.wire.Reply;
import org.lamina.clients.jdbc.wire.Request;
import org.lamina.clients.jdbc.wire.Wire;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.server.service.Deadlines;
import org.lamina.server.service.Problems;
import org.lamina.server.service.QuerySettings;
import org.lamina.sql.SqlRequest;
import org.lamina.sql.SqlResult;
import org.lamina.sql.SqlService;
import org.lamina.sql.SqlSignature;
import org.lamina.sql.catalog.SqlCatalog;
import org.lamina.store.Store;
import org.lamina.store.snapshot.SnapshotLease;

/** Answers the JDBC driver's requests. A result that fits one reply leaves nothing behind. */
public final class JdbcEndpoint implements AutoCloseable {
    public static final String CONTENT_TYPE = Wire.CONTENT_TYPE;

    private static final Duration IDLE_LIMIT = Duration.ofMinutes(10);

    private final Store store;
    private final SqlService sql;
    private final QuerySettings settings;
    private final Deadlines deadlines;
    private final OpenCursors cursors = new OpenCursors(IDLE_LIMIT);
    private volatile boolean closed;

    public JdbcEndpoint(Store store, SqlService sql, QuerySettings settings, Deadlines deadlines) {
        this.store = store;
        this.sql = sql;
        this.settings = settings;
        this.deadlines = deadlines;
    }

    /** Answers the body of one POST. Blocks while the statement runs, and reports every failure in the reply. */
    public byte[] handle(byte[] request, Cancellation cancellation) {
        try {
            return answer(Request.decode(request), cancellation).encode();
        } catch (IOException e) {
            return Reply.failure("08P01", "The request cannot be read: " + e.getMessage() + ".")
                    .encode();
        } catch (RuntimeException | OutOfMemoryError e) {
            return Reply.failure(stateOf(e), Problems.of(e).message()).encode();
        }
    }

    /** Runs small statements so that the first real one finds the code loaded and compiled. Ends early on close. */
    public void warmUp() {
        Optional<List<String>> statements = store.tryPin().map(pinned -> {
            try (SnapshotLease lease = pinned) {
                return WarmUp.statements(lease.snapshot());
            }
        });
        for (String statement : statements.orElse(List.of())) {
            if (!closed) {
                handle(new Request(Request.Action.EXECUTE, statement).encode(), new Cancellation());
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        cursors.close();
    }

    private Reply answer(Request request, Cancellation cancellation) {
        return switch (request.action) {
            case CONNECT -> connect(request);
            case DESCRIBE -> describe(request);
            case EXECUTE -> execute(request, cancellation);
            case FETCH -> fetch(request);
            case CLOSE -> {
                cursors.close(request.subject);
                yield new Reply();
            }
        };
    }

    private Reply connect(Request request) {
        Reply reply = new Reply();
        try {
            store.tryPin().ifPresent(pinned -> {
                try (SnapshotLease lease = pinned) {
                    reply.rows = List.of(List.of(sql.catalog(role(request), settings.context(lease.snapshot()))
                            .schema()));
                }
            });
        } catch (LaminaException e) {
            return Reply.failure(e.code() == ErrorCode.INVALID_REQUEST ? "28000" : stateOf(e), e.getMessage());
        }
        return reply;
    }

    private Reply describe(Request request) {
        try (SnapshotLease lease = store.pin()) {
            SqlSignature signature = sql.describe(request.subject, role(request), settings.context(lease.snapshot()));
            Reply reply = new Reply();
            reply.columns = fields(signature.columns());
            reply.parameters = fields(Lists.transform(signature.parameters(), type -> new Column("?", type)));
            return reply;
        }
    }

    private Reply execute(Request request, Cancellation cancellation) {
        SnapshotLease lease = store.pin();
        Reply reply = new Reply();
        try (var _ = deadlines.set(timeout(request), cancellation)) {
            QueryContext context = settings.context(lease.snapshot())
                    .withAggregates(settings.useAggregates() && request.aggregates)
                    .withCancellation(cancellation);
            SqlResult result =
                    sql.query(new SqlRequest(request.subject, request.parameters, role(request), true), context);
            OpenCursor cursor = new OpenCursor(result, lease, cancellation, request.maxRows);
            reply.columns = fields(result.columns());
            reply.rows = new ArrayList<>();
            if (cursor.read(0, request.fetchSize, reply.rows)) {
                reply.cursor = cursors.add(cursor);
            }
            return reply;
        } finally {
            if (reply.cursor.isEmpty()) {
                lease.close();
            }
        }
    }

    private Reply fetch(Request request) {
        OpenCursor cursor = cursors.get(request.subject);
        Reply reply = new Reply();
        try (var _ = deadlines.set(timeout(request), cursor.cancellation())) {
            reply.rows = new ArrayList<>();
            reply.cursor = cursor.read(request.position, request.fetchSize, reply.rows) ? request.subject : "";
            return reply;
        } finally {
            if (reply.cursor.isEmpty()) {
                cursors.close(request.subject);
            }
        }
    }

    private Optional<Duration> timeout(Request request) {
        Optional<Duration> asked =
                request.timeoutSeconds > 0 ? Optional.of(Duration.ofSeconds(request.timeoutSeconds)) : Optional.empty();
        return Stream.concat(asked.stream(), settings.timeout().stream()).min(Comparator.naturalOrder());
    }

    private static Optional<String> role(Request request) {
        return request.role.isEmpty() ? Optional.empty() : Optional.of(request.role);
    }

    private static List<Field> fields(List<Column> columns) {
        List<Field> fields = new ArrayList<>();
        for (Column column : columns) {
            DataType type = column.type();
            fields.add(new Field(
                    column.name(), FieldType.valueOf(SqlCatalog.nameOf(type)), type.precision(), type.scale()));
        }
        return fields;
    }

    private static String stateOf(Throwable failure) {
        if (!(failure instanceof LaminaException known)) {
            return failure instanceof OutOfMemoryError ? "53200" : "XX000";
        }
        return switch (known.code()) {
            case INVALID_QUERY, INVALID_MODEL -> "42000";
            case BAD_VALUE, BAD_INPUT -> "22000";
            case INVALID_REQUEST, ARCHIVED, LOCKED, CONFLICT -> "55000";
            case CANCELLED -> "57014";
            case LIMIT_EXCEEDED -> "54000";
            default -> "58030";
        };
    }
}
