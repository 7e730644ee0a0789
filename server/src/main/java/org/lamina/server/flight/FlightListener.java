package org.lamina.server.flight;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.URI;
import java.nio.Buffer;
import java.time.Duration;
import java.util.List;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.Location;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.server.http.HttpServer;
import org.lamina.server.service.Deadlines;
import org.lamina.server.service.QuerySettings;
import org.lamina.sql.SqlService;
import org.lamina.store.Store;

/** Listens for Flight SQL on 127.0.0.1. */
public final class FlightListener implements AutoCloseable {
    public static final String NEEDS = "Arrow needs the JVM option --add-opens=java.base/java.nio=ALL-UNNAMED.";

    private static final Duration IDLE_LIMIT = Duration.ofMinutes(10);
    private static final int LARGEST_REQUEST_BYTES = 16 << 20;
    private static final int LARGEST_HEADERS_BYTES = 64 << 10;
    /** A result is computed no further ahead of its reader than this and one batch. */
    private static final int QUEUED_BYTES = 2 << 20;

    private final BufferAllocator allocator;
    private final Streams streams;
    private final FlightServer server;

    /** Takes the first of the ports that is free, 0 meaning any free one. */
    public FlightListener(
            List<Integer> ports, Store store, SqlService sql, QuerySettings settings, Deadlines deadlines) {
        this(ports, store, sql, settings, deadlines, IDLE_LIMIT);
    }

    FlightListener(
            List<Integer> ports,
            Store store,
            SqlService sql,
            QuerySettings settings,
            Deadlines deadlines,
            Duration idleLimit) {
        if (!canRun()) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, NEEDS);
        }
        allocator = new RootAllocator();
        streams = new Streams(allocator, idleLimit, cancellation -> deadlines.set(settings.timeout(), cancellation));
        server = listen(ports, new Producer(store, sql, settings, streams, allocator));
    }

    /** Whether this JVM lets Arrow reach the addresses of buffers. */
    public static boolean canRun() {
        return Buffer.class.getModule().isOpen("java.nio", FlightListener.class.getModule());
    }

    public URI url() {
        return URI.create("grpc://" + HttpServer.HOST + ":" + server.getPort());
    }

    /** Cancels the results that are being sent, and waits until they have let go of their snapshots. */
    @Override
    public void close() {
        streams.close();
        try {
            server.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Bytes of Arrow's memory that are in use. */
    long allocated() {
        return allocator.getAllocatedMemory();
    }

    private FlightServer listen(List<Integer> ports, Producer producer) {
        try {
            return FlightServer.builder(
                            allocator, Location.forGrpcInsecure(HttpServer.HOST, ports.getFirst()), producer)
                    .maxInboundMessageSize(LARGEST_REQUEST_BYTES)
                    .setMaxHeaderListSize(LARGEST_HEADERS_BYTES)
                    .backpressureThreshold(QUEUED_BYTES)
                    .build()
                    .start();
        } catch (IOException e) {
            if (ports.size() > 1) {
                return listen(ports.subList(1, ports.size()), producer);
            }
            throw new LaminaException(
                    ErrorCode.CONFLICT,
                    "Cannot listen on " + HttpServer.HOST + ":" + ports.getFirst() + ": "
                            + Throwables.getRootCause(e).getMessage() + ". Choose another port with --flight-port.",
                    e);
        }
    }
}
