package org.lamina.server.cli;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.lamina.server.LaminaServer;
import org.lamina.server.service.Durations;
import org.lamina.server.service.QuerySettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve XMLA, JDBC and the HTTP API on 127.0.0.1.")
class ServeCommand implements Callable<Integer> {
    private static final int MAX_PORT = 0xffff;

    @Option(names = "--port", paramLabel = "N", description = "Default: 8080. 0 takes any free port.")
    private int port = 8080;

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
        if (port < 0 || port > MAX_PORT) {
            throw RootCommand.wrongCall("--port takes a number from 0 to " + MAX_PORT + ", not " + port + ".");
        }
        Shell shell = root.shell();
        QuerySettings settings = new QuerySettings(
                !noAggregates, !noCache, Optional.ofNullable(timeout).map(Durations::parseLimit));
        try (LaminaServer server = new LaminaServer(root.folder(), port, settings, shell.environment())) {
            shell.deferStop();
            int status = prepare(server);
            if (status == ExitStatus.DONE) {
                server.serve();
                shell.print("Serving " + server.url());
                shell.say("XMLA " + server.url() + "/xmla\nJDBC " + server.jdbcUrl() + "\nAPI  " + server.url()
                        + "/api\nStop with Ctrl-C.");
                server.warmUp();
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
}
