package org.lamina.server.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.lamina.server.LaminaServer;
import org.lamina.server.flight.FlightListener;
import org.lamina.server.service.Durations;
import org.lamina.server.service.QuerySettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve XMLA, JDBC, Flight SQL and the HTTP API on 127.0.0.1.")
class ServeCommand implements Callable<Integer> {
    private static final int MAX_PORT = 0xffff;
    private static final int FLIGHT_PORT = 32010;

    @Option(names = "--port", paramLabel = "N", description = "Default: 8080. 0 takes any free port.")
    private int port = 8080;

    @Option(
            names = "--flight-port",
            paramLabel = "N",
            description = "For Arrow Flight SQL. Default: " + FLIGHT_PORT
                    + ", or any free port if that is taken or --port is 0.")
    private @Nullable Integer flightPort;

    @Option(
            names = "--folder",
            paramLabel = "DIR",
            description = "Let clients keep backups, archives and exports here. It may be repeated.")
    private List<Path> folders = new ArrayList<>();

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            description =
                    "Let web pages of this origin, such as https://bi.example.com, call XMLA. It may be repeated.")
    private List<String> origins = new ArrayList<>();

    @Option(names = "--no-aggregates", description = "Answer from the facts alone.")
    private boolean noAggregates;

    @Option(names = "--no-cache", description = "Keep no cells from one MDX query for the next.")
    private boolean noCache;

    @Option(names = "--timeout", paramLabel = "TIME", description = "Stop any query after so long (30, 90s, 5m).")
    private @Nullable String timeout;

    final RootCommand root;

    ServeCommand(RootCommand root) {
        this.root = root;
    }

    @Override
    public Integer call() throws IOException {
        checkPort("--port", port);
        flightPorts().forEach(each -> checkPort("--flight-port", each));
        origins.stream()
                .filter(origin -> !origin.matches("https?://[^/*A-Z ]+"))
                .findFirst()
                .ifPresent(origin -> {
                    throw RootCommand.wrongCall(
                            "--allow-origin takes a scheme and a host in lower case, such as https://bi.example.com, not '"
                                    + origin + "'.");
                });
        Shell shell = root.shell();
        QuerySettings settings = new QuerySettings(
                !noAggregates, !noCache, Optional.ofNullable(timeout).map(Durations::parseLimit));
        try (LaminaServer server = new LaminaServer(root.folder(), port, settings, shell.environment(), folders)) {
            shell.deferStop();
            int status = prepare(server);
            if (status == ExitStatus.DONE) {
                server.serve(Set.copyOf(origins));
                server.warmUp();
                String flight = serveFlight(server);
                server.awaitSql();
                shell.print("Serving " + server.url());
                shell.say("XMLA       " + server.url() + "/xmla\nJDBC       " + server.jdbcUrl() + "\nFlight SQL "
                        + flight + "\nAPI        " + server.url() + "/api\nStop with Ctrl-C.");
                shell.awaitStop();
            }
            return status;
        }
    }

    /** Runs once the port is taken and before any client is answered. Returns an exit status. */
    int prepare(LaminaServer server) throws IOException {
        if (server.store().snapshots().isEmpty()) {
            root.shell()
                    .say("The store in " + root.folder()
                            + " has no model yet. Give it one with: lamina deploy MODEL.yaml");
        }
        return ExitStatus.DONE;
    }

    /** Returns the address, or why there is none. The launcher gives the JVM the option; another starter may not. */
    private String serveFlight(LaminaServer server) {
        return flightPort != null || FlightListener.canRun()
                ? server.serveFlight(flightPorts()).toString()
                : "is off. " + FlightListener.NEEDS;
    }

    private List<Integer> flightPorts() {
        if (flightPort != null) {
            return List.of(flightPort);
        }
        return port == 0 ? List.of(0) : List.of(FLIGHT_PORT, 0);
    }

    private static void checkPort(String option, int port) {
        if (port < 0 || port > MAX_PORT) {
            throw RootCommand.wrongCall(option + " takes a number from 0 to " + MAX_PORT + ", not " + port + ".");
        }
    }
}
