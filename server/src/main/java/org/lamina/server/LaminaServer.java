package org.lamina.server;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.operations.request.FolderAccess;
import org.lamina.server.api.ApiRoutes;
import org.lamina.server.api.ProtocolRoutes;
import org.lamina.server.command.ProcessingCommands;
import org.lamina.server.flight.FlightListener;
import org.lamina.server.http.HttpServer;
import org.lamina.server.http.Route;
import org.lamina.server.jdbc.WarmUp;
import org.lamina.server.service.LocalLamina;
import org.lamina.server.service.Problems;
import org.lamina.server.service.QuerySettings;
import org.lamina.server.service.Warehouse;
import org.lamina.store.Store;
import org.slf4j.LoggerFactory;

/** Serves one store on 127.0.0.1, and keeps its months merged and its old snapshots expired. */
public final class LaminaServer implements AutoCloseable {
    private static final Duration HOUSEKEEPING_INTERVAL = Duration.ofMinutes(1);

    private static final Duration CHORE_WAIT = Duration.ofSeconds(5);

    private final HttpServer http;
    private final Warehouse warehouse;
    private final LocalLamina lamina;
    private final ProtocolRoutes protocols;
    private final QuerySettings settings;
    private volatile @Nullable FlightListener flight;
    private final ScheduledExecutorService chores =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("lamina-chores")
                    .build());

    /** Takes the port, 0 meaning any free one, and opens or creates the store. Clients wait until {@link #serve}. */
    public LaminaServer(Path folder, int port, QuerySettings settings, Map<String, String> environment) {
        this(folder, port, settings, environment, List.of());
    }

    /** Also names the folders in which clients may keep backups, archives and exports. */
    public LaminaServer(
            Path folder, int port, QuerySettings settings, Map<String, String> environment, List<Path> folders) {
        this.settings = settings;
        http = new HttpServer(port);
        try {
            warehouse = new Warehouse(Store.openOrCreate(folder), environment, FolderAccess.only(folders));
        } catch (RuntimeException e) {
            http.close();
            throw e;
        }
        lamina = new LocalLamina(warehouse, settings);
        protocols =
                new ProtocolRoutes(warehouse, settings, lamina.deadlines(), new ProcessingCommands(warehouse, lamina));
    }

    /** A server that is answering, with the default settings. */
    public static LaminaServer start(Path folder, int port) {
        LaminaServer server = new LaminaServer(folder, port, QuerySettings.DEFAULT, System.getenv());
        server.serve();
        return server;
    }

    public void serve() {
        serve(Set.of());
    }

    /** Also lets web pages of these origins call XMLA. */
    @SuppressWarnings("FutureReturnValueIgnored") // housekeeping reports its own failures
    public void serve(Set<String> origins) {
        http.serve(routes(origins));
        long interval = HOUSEKEEPING_INTERVAL.toMillis();
        chores.scheduleWithFixedDelay(this::housekeep, interval, interval, TimeUnit.MILLISECONDS);
    }

    /**
     * Also answers Arrow Flight SQL, and returns its address.
     *
     * @param ports tried in turn until one is free, 0 meaning any free one
     */
    public URI serveFlight(List<Integer> ports) {
        FlightListener listener = new FlightListener(ports, store(), warehouse.sql(), settings, lamina.deadlines());
        flight = listener;

        return listener.url();
    }

    /** Prepares in the background for the first queries. */
    public void warmUp() {
        chores.execute(protocols::warmUp);
    }

    /** Returns once the classes that SQL needs are loaded, which would otherwise hold up the first statement. */
    public void awaitSql() {
        WarmUp.once(store(), warehouse.sql(), settings);
    }

    public URI url() {
        return URI.create("http://" + HttpServer.HOST + ":" + http.port());
    }

    public String jdbcUrl() {
        return "jdbc:lamina://" + HttpServer.HOST + ":" + http.port();
    }

    /** The store, without the way through HTTP. */
    public LocalLamina lamina() {
        return lamina;
    }

    public Store store() {
        return warehouse.store();
    }

    /** Cancels runs first, so that clients who wait for them hear how they ended. */
    @Override
    public void close() {
        chores.shutdown();
        try (lamina) {
            try (protocols;
                    http;
                    var _ = flight) {
                lamina.stopRuns();
            }
            MoreExecutors.shutdownAndAwaitTermination(chores, CHORE_WAIT);
        }
    }

    List<Route> routes(Set<String> origins) {
        return Stream.concat(protocols.routes(origins).stream(), new ApiRoutes(lamina).routes().stream())
                .toList();
    }

    private void housekeep() {
        try {
            protocols.expireSessions();
            lamina.housekeep();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            LoggerFactory.getLogger(LaminaServer.class)
                    .warn("Housekeeping failed. {}", Problems.of(e).message());
        }
    }
}
