package org.lamina.benchmarks;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.peer.LoadedPeers;
import org.lamina.benchmarks.peer.Postgres;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.benchmarks.report.Hardware;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.sql.LargeResult;
import org.lamina.benchmarks.sql.RoundTrips;
import org.lamina.benchmarks.ssb.Scale;
import org.lamina.benchmarks.ssb.SsbData;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "sql", description = "Times a small query beside DuckDB, and a large result beside PostgreSQL.")
final class SqlCommand implements Callable<Integer> {
    private static final long SEED = 1;

    private final PrintWriter out;
    private final PrintWriter progress;

    @Option(names = "--scale", description = "The scale factor: 6 million facts each. Default: ${DEFAULT-VALUE}.")
    private double scale = 0.17;

    @Option(
            names = "--work",
            paramLabel = "DIR",
            description = "Where data is made and kept. Default: ${DEFAULT-VALUE}.")
    private Path work = Path.of("benchmark-data");

    @Option(
            names = "--postgres",
            paramLabel = "JDBC_URL",
            description =
                    "A PostgreSQL database, in which a temporary table is made. Without it, Flight SQL is timed alone.")
    private @Nullable String postgres;

    @Option(
            names = "--rounds",
            description =
                    "Timed readings of the large result; small queries get 100 times as many. Default: ${DEFAULT-VALUE}.")
    private int rounds = 5;

    SqlCommand(PrintWriter out, PrintWriter progress) {
        this.out = out;
        this.progress = progress;
    }

    @Override
    public Integer call() throws Exception {
        Counts.requireBetween("--rounds", rounds, 1, 10_000);
        SsbData data = SsbData.under(work, new Scale(scale), SEED);
        LoadedPeers peers = LoadedPeers.of(data, true, progress);
        int flightPort = freePort();
        Stopwatch starting = Stopwatch.createStarted();
        try (ServerProcess server = peers.lamina().serve("--flight-port", Integer.toString(flightPort));
                Connection lamina = server.connect(true)) {
            RoundTrips small = new RoundTrips(lamina, SEED);
            MarkdownTable first = small.afterStart(starting.elapsed());
            out.println("SQL clients at scale factor " + data.scale()
                    + ". Medians; every answer that is compared matched.");
            out.println(Hardware.describe() + ".\n");
            out.println(first);
            progress.println("Small queries");
            try (DuckDb duckDb = peers.openDuckDb()) {
                out.println(small.warm(duckDb, 100 * rounds));
            }
            progress.println("The large result");
            LargeResult large = new LargeResult(rounds);
            large.overFlight(flightPort);
            large.overJdbc("Lamina over JDBC", lamina);
            if (postgres != null) {
                try (Connection peer = Postgres.withOrderLines(postgres, data)) {
                    large.overJdbc("PostgreSQL over JDBC", peer);
                }
            }
            out.println(large.table());
        }
        return 0;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
