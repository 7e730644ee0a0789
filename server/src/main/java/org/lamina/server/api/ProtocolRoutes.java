package org.lamina.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lamina.clients.api.Json;
import org.lamina.server.http.Exchange;
import org.lamina.server.http.Manners;
import org.lamina.server.http.Route;
import org.lamina.server.jdbc.JdbcEndpoint;
import org.lamina.server.service.Deadlines;
import org.lamina.server.service.QuerySettings;
import org.lamina.server.service.Warehouse;
import org.lamina.store.Store;
import org.lamina.store.snapshot.SnapshotLease;
import org.lamina.xmla.QueryLimit;
import org.lamina.xmla.XmlaService;
import org.lamina.xmla.command.CommandRunner;

/** Carries XMLA and JDBC over HTTP, and answers the health check. */
public final class ProtocolRoutes implements AutoCloseable {
    private static final String INDEX = "This is Lamina. It answers at /xmla, /jdbc, /api and /health.\n";
    private static final String XML = "text/xml; charset=UTF-8";
    /** Tells Microsoft's clients to keep to plain, uncompressed XML. */
    private static final Map<String, String> PLAIN_XML = Map.of("X-Transport-Caps-Negotiation-Flags", "0,0,0,0,0");
    /** A client that stalls keeps a snapshot pinned, as well as a worker. */
    private static final Duration XMLA_PATIENCE = Duration.ofMinutes(5);

    private final Store store;
    private final XmlaService xmla;
    private final JdbcEndpoint jdbc;

    public ProtocolRoutes(Warehouse warehouse, QuerySettings settings, Deadlines deadlines, CommandRunner commands) {
        this.store = warehouse.store();
        QueryLimit limit = (cancellation, query) -> {
            try (var _ = deadlines.set(settings.timeout(), cancellation)) {
                query.run();
            }
        };
        this.xmla = new XmlaService(store, warehouse.semantic(), warehouse.mdx(), settings::context, limit, commands);
        this.jdbc = new JdbcEndpoint(store, warehouse.sql(), settings, deadlines);
    }

    /** Web pages of these origins may call XMLA, and nothing else. */
    public List<Route> routes(Set<String> origins) {
        Manners ofXmla = new Manners(PLAIN_XML, true, XMLA_PATIENCE, origins);
        return List.of(
                new Route("POST", "/xmla", XmlaService.MAX_REQUEST_BYTES, ofXmla, this::xmla),
                Route.post("/jdbc", this::jdbc),
                Route.get("/health", this::health),
                Route.get(
                        "/",
                        exchange ->
                                exchange.reply(200, "text/plain; charset=UTF-8").write(INDEX.getBytes(UTF_8))));
    }

    /** Runs small statements, so that the first real one finds the code loaded. */
    public void warmUp() {
        jdbc.warmUp();
    }

    /** Ends idle XMLA sessions, which releases their locks. */
    public void expireSessions() {
        xmla.expireSessions();
    }

    @Override
    public void close() {
        jdbc.close();
    }

    private void xmla(Exchange exchange) throws IOException {
        try {
            xmla.handle(xmlaRequest(exchange), exchange.reply(200, XML), exchange.cancellation());
        } catch (RuntimeException failure) {
            if (exchange.isUnderWay()) {
                throw failure;
            }
            // Several clients read the body of no other status.
            XmlaService.writeFault(failure, exchange.reply(200, XML));
        }
    }

    private byte[] xmlaRequest(Exchange exchange) throws IOException {
        ByteArrayOutputStream request = new ByteArrayOutputStream();
        try {
            exchange.body().transferTo(request);
        } catch (IOException | RuntimeException failure) {
            xmla.noteRefusal(request.toByteArray());
            throw failure;
        }
        return request.toByteArray();
    }

    private void jdbc(Exchange exchange) throws IOException {
        byte[] reply = jdbc.handle(exchange.body().readAllBytes(), exchange.cancellation());
        exchange.reply(200, JdbcEndpoint.CONTENT_TYPE).write(reply);
    }

    /** Healthy means that the latest snapshot can be opened. */
    private void health(Exchange exchange) throws IOException {
        Map<String, Object> health = new LinkedHashMap<>();
        health.put("status", "ok");
        store.tryPin().ifPresent(pinned -> {
            try (SnapshotLease lease = pinned) {
                health.put("model", lease.snapshot().model().name());
                health.put("snapshot", lease.snapshot().id());
            }
        });
        Json.write(health, exchange.reply(200, Exchange.JSON));
    }
}
