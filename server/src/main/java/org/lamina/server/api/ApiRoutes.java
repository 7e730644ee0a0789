package org.lamina.server.api;

import com.google.common.collect.Comparators;
import com.google.common.io.Resources;
import com.google.common.primitives.Longs;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.lamina.clients.api.Json;
import org.lamina.clients.api.Listing;
import org.lamina.clients.api.Operation;
import org.lamina.clients.api.Query;
import org.lamina.clients.api.Replies;
import org.lamina.clients.api.Rows;
import org.lamina.clients.api.RunStatus;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.server.http.Exchange;
import org.lamina.server.http.HttpRefusal;
import org.lamina.server.http.Route;
import org.lamina.server.output.JsonTable;
import org.lamina.server.service.Durations;
import org.lamina.server.service.LocalLamina;
import org.lamina.server.service.Problems;

/** The HTTP API, which {@code openapi.json} describes. */
public final class ApiRoutes {
    private static final long MAX_UPLOAD_BYTES = 64L << 30;
    private static final Duration MAX_PATIENCE = Duration.ofHours(1);
    private static final Duration WAIT_STEP = Duration.ofSeconds(1);

    private final LocalLamina lamina;

    /** Gives its rows to whoever writes them. */
    @FunctionalInterface
    private interface TableSource {
        void writeTo(Rows rows) throws IOException;
    }

    public ApiRoutes(LocalLamina lamina) {
        this.lamina = lamina;
    }

    public List<Route> routes() {
        List<Route> routes = new ArrayList<>(List.of(
                Route.get("/api", ApiRoutes::describe),
                Route.get("/api/openapi.json", ApiRoutes::describe),
                new Route("POST", "/api/uploads", MAX_UPLOAD_BYTES, this::upload),
                Route.post("/api/runs", this::submit),
                Route.get("/api/runs/{id}", this::poll),
                Route.post("/api/runs/{id}/cancel", this::cancel),
                Route.post("/api/query", this::query),
                Route.get("/api/backups", this::listBackups)));
        for (Listing listing : Listing.values()) {
            routes.add(Route.get("/api/" + listing, exchange -> list(listing, exchange)));
        }
        return routes;
    }

    private static void describe(Exchange exchange) throws IOException {
        Resources.copy(Resources.getResource(ApiRoutes.class, "openapi.json"), exchange.reply(200, Exchange.JSON));
    }

    private void upload(Exchange exchange) throws IOException {
        exchange.allowParameters("name");
        String file = lamina.upload(exchange.parameter("name").orElse("upload"), exchange.body());
        Json.write(new Replies.Uploaded(file), exchange.reply(201, Exchange.JSON));
    }

    private void submit(Exchange exchange) throws IOException {
        exchange.allowParameters("lockWait", "wait");
        Operation operation = JsonRequests.read(exchange.body(), Operation.class);
        if (operation instanceof Operation.Deploy deploy && !new File(deploy.path()).isAbsolute()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "The model's path must be absolute, since its file patterns start from it.");
        }
        Duration patience = patience(exchange);
        long id = lamina.submit(operation, duration(exchange, "lockWait"), Duration.ZERO)
                .id();
        RunStatus status = await(id, patience, exchange);
        Map<String, String> location = Map.of("Location", "/api/runs/" + status.id());
        Json.write(status, exchange.reply(status.hasEnded() ? 200 : 202, Exchange.JSON, location));
    }

    private void poll(Exchange exchange) throws IOException {
        exchange.allowParameters("wait");
        Duration patience = patience(exchange);
        Json.write(ofRun(exchange, id -> await(id, patience, exchange)), exchange.reply(200, Exchange.JSON));
    }

    /** Waits in steps, so that a client which has left holds no thread. */
    private RunStatus await(long run, Duration patience, Exchange exchange) {
        for (Duration left = patience; ; left = left.minus(WAIT_STEP)) {
            RunStatus status = lamina.poll(run, Comparators.min(left, WAIT_STEP));
            if (status.hasEnded() || left.compareTo(WAIT_STEP) <= 0) {
                return status;
            }
            exchange.cancellation().check();
        }
    }

    private void cancel(Exchange exchange) throws IOException {
        exchange.allowParameters();
        Json.write(new Replies.Cancelled(ofRun(exchange, lamina::cancel)), exchange.reply(200, Exchange.JSON));
    }

    private void query(Exchange exchange) throws IOException {
        exchange.allowParameters();
        Query query = JsonRequests.read(exchange.body(), Query.class);
        replyWithTable(exchange, rows -> lamina.ask(query, rows, exchange.cancellation()));
    }

    private void list(Listing listing, Exchange exchange) throws IOException {
        exchange.allowParameters();
        replyWithTable(exchange, rows -> lamina.list(listing, rows));
    }

    private void listBackups(Exchange exchange) throws IOException {
        exchange.allowParameters("folder");
        String folder = exchange.parameter("folder")
                .orElseThrow(
                        () -> new LaminaException(ErrorCode.INVALID_REQUEST, "The parameter 'folder' is missing."));
        replyWithTable(exchange, rows -> lamina.listBackups(folder, rows));
    }

    /** A table that fails on its way says why and is left unclosed, so that no JSON reader takes it for whole. */
    private static void replyWithTable(Exchange exchange, TableSource source) throws IOException {
        JsonTable table = new JsonTable(Json.generator(exchange.reply(200, Exchange.JSON)));
        try {
            source.writeTo(table);
        } catch (LaminaException e) {
            if (!exchange.isUnderWay()) {
                throw e;
            }
            table.breakOff(Problems.of(e));
        }
    }

    private static <T> T ofRun(Exchange exchange, LongFunction<T> call) {
        Long id = Longs.tryParse(exchange.id());
        if (id == null) {
            throw HttpRefusal.notFound("'" + exchange.id() + "' is not a run's number.");
        }
        try {
            return call.apply(id);
        } catch (LaminaException e) {
            throw e.code() == ErrorCode.INVALID_REQUEST ? HttpRefusal.notFound(e.getMessage()) : e;
        }
    }

    private static Duration patience(Exchange exchange) {
        return Comparators.min(duration(exchange, "wait"), MAX_PATIENCE);
    }

    private static Duration duration(Exchange exchange, String parameter) {
        return exchange.parameter(parameter).map(Durations::parse).orElse(Duration.ZERO);
    }
}
