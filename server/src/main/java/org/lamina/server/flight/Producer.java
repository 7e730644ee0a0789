package org.lamina.server.flight;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.arrow.flight.CancelFlightInfoRequest;
import org.apache.arrow.flight.CancelStatus;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.CloseSessionResult;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.SchemaResult;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.flight.sql.NoOpFlightSqlProducer;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionClosePreparedStatementRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementResult;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.DoPutPreparedStatementResult;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.Cancellation;
import org.lamina.server.service.QuerySettings;
import org.lamina.sql.SqlService;
import org.lamina.sql.SqlSignature;
import org.lamina.store.Store;
import org.lamina.store.snapshot.SnapshotLease;

/** Flight SQL's calls. GetFlightInfo only checks a command; DoGet runs it, on the snapshot that is the latest then. */
final class Producer extends NoOpFlightSqlProducer {
    private final Store store;
    private final SqlService sql;
    private final QuerySettings settings;
    private final Streams streams;
    private final BufferAllocator allocator;

    Producer(Store store, SqlService sql, QuerySettings settings, Streams streams, BufferAllocator allocator) {
        this.store = store;
        this.sql = sql;
        this.settings = settings;
        this.streams = streams;
        this.allocator = allocator;
    }

    @Override
    public FlightInfo getFlightInfo(CallContext call, FlightDescriptor descriptor) {
        Message command = commandOf(descriptor);
        Caller caller = Caller.of(call);
        Schema schema = ask(
                caller, new Cancellation(), commands -> commands.answer(command).schema());
        Order order = new Order(UUID.randomUUID().toString(), caller, ByteString.copyFrom(descriptor.getCommand()));
        return FlightInfo.builder(schema, descriptor, List.of(new FlightEndpoint(order.ticket())))
                .setOrdered(true)
                .build();
    }

    @Override
    public SchemaResult getSchema(CallContext call, FlightDescriptor descriptor) {
        return new SchemaResult(
                ask(Caller.of(call), new Cancellation(), commands -> commands.schema(commandOf(descriptor))));
    }

    @Override
    public void getStream(CallContext call, Ticket ticket, ServerStreamListener client) {
        try {
            Order order = Order.of(ticket);
            Caller caller = Caller.of(call).after(order.caller());
            Message command = Commands.parse(order.command().toByteArray());
            streams.start(
                    order.id(),
                    client,
                    (cancellation, sender) -> ask(caller, cancellation, commands -> {
                        sender.accept(commands.answer(command));
                        return true;
                    }));
        } catch (RuntimeException e) {
            client.error(Statuses.of(e));
        }
    }

    @Override
    public void cancelFlightInfo(
            CancelFlightInfoRequest request, CallContext call, StreamListener<CancelStatus> reply) {
        boolean running = false;
        for (FlightEndpoint endpoint : request.getInfo().getEndpoints()) {
            running |= streams.cancel(Order.of(endpoint.getTicket()).id());
        }
        reply.onNext(running ? CancelStatus.CANCELLED : CancelStatus.NOT_CANCELLABLE);
        reply.onCompleted();
    }

    @Override
    public void createPreparedStatement(
            ActionCreatePreparedStatementRequest request, CallContext call, StreamListener<Result> reply) {
        Caller caller = Caller.of(call);
        SqlSignature signature = ask(caller, new Cancellation(), commands -> commands.describe(request.getQuery()));
        Message prepared = ActionCreatePreparedStatementResult.newBuilder()
                .setPreparedStatementHandle(new Prepared(request.getQuery(), List.of(), caller).handle())
                .setDatasetSchema(ByteString.copyFrom(
                        ArrowTypes.schema(signature.columns()).serializeAsMessage()))
                .setParameterSchema(ByteString.copyFrom(
                        ParameterTypes.schema(signature.parameters()).serializeAsMessage()))
                .build();
        reply.onNext(new Result(Any.pack(prepared).toByteArray()));
        reply.onCompleted();
    }

    @Override
    public void closePreparedStatement(
            ActionClosePreparedStatementRequest request, CallContext call, StreamListener<Result> reply) {
        reply.onCompleted();
    }

    @Override
    public void closeSession(CloseSessionRequest request, CallContext call, StreamListener<CloseSessionResult> reply) {
        reply.onNext(new CloseSessionResult(CloseSessionResult.Status.CLOSED));
        reply.onCompleted();
    }

    /** All that a client can put is parameters. */
    @Override
    public Runnable acceptPut(CallContext call, FlightStream stream, StreamListener<PutResult> reply) {
        Any command = FlightSqlUtils.parseOrThrow(stream.getDescriptor().getCommand());
        if (!command.is(CommandPreparedStatementQuery.class)) {
            throw Statuses.invalid("Lamina's SQL is read-only: only queries and EXPLAIN can run.");
        }
        Prepared prepared = Prepared.of(FlightSqlUtils.unpackOrThrow(command, CommandPreparedStatementQuery.class)
                .getPreparedStatementHandle());
        Caller caller = Caller.of(call).after(prepared.caller());
        return () -> {
            List<@Nullable Object> values = Parameters.read(
                    stream,
                    () -> ask(
                            caller,
                            new Cancellation(),
                            commands -> commands.context().snapshot().model().timezone()));
            List<@Nullable Object> exact = ParameterTypes.restore(
                    values,
                    () -> ask(caller, new Cancellation(), commands -> commands.describe(prepared.sql()))
                            .parameters());
            byte[] bound = DoPutPreparedStatementResult.newBuilder()
                    .setPreparedStatementHandle(new Prepared(prepared.sql(), exact, caller).handle())
                    .build()
                    .toByteArray();
            try (ArrowBuf buffer = allocator.buffer(bound.length)) {
                buffer.writeBytes(bound);
                reply.onNext(PutResult.metadata(buffer));
            }
            reply.onCompleted();
        };
    }

    private static Message commandOf(FlightDescriptor descriptor) {
        if (!descriptor.isCommand()) {
            throw Statuses.invalid("Send a command of Flight SQL, not a path.");
        }
        return Commands.parse(descriptor.getCommand());
    }

    private <T> T ask(Caller caller, Cancellation cancellation, Function<Commands, T> question) {
        try (SnapshotLease lease = store.pin()) {
            return question.apply(
                    new Commands(sql, settings.context(lease.snapshot()).withCancellation(cancellation), caller));
        } catch (RuntimeException | OutOfMemoryError e) {
            throw Statuses.of(e);
        }
    }
}
