package org.lamina.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.peer.LoadedPeers;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.benchmarks.query.QueryBenchmark;
import org.lamina.benchmarks.report.Hardware;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.ssb.SsbData;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "ssb", description = "Times the Star Schema Benchmark's 13 queries on Lamina and DuckDB.")
final class SsbCommand implements Callable<Integer> {
    private final PrintWriter out;
    private final PrintWriter progress;

    @Mixin
    private final DataOptions options = new DataOptions();

    @Option(names = "--warm-up", description = "Rounds that are not timed. Default: ${DEFAULT-VALUE}.")
    private int warmUp = 15;

    @Option(names = "--rounds", description = "Rounds that are timed. Default: ${DEFAULT-VALUE}.")
    private int rounds = 15;

    @Option(names = "--reuse", description = "Keeps the databases that an earlier run loaded.")
    private boolean reuse;

    SsbCommand(PrintWriter out, PrintWriter progress) {
        this.out = out;
        this.progress = progress;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        Counts.requireBetween("--warm-up", warmUp, 0, 10_000);
        Counts.requireBetween("--rounds", rounds, 1, 10_000);
        SsbData data = options.data();
        LoadedPeers peers = LoadedPeers.of(data, reuse, progress);
        try (DuckDb duckDb = peers.openDuckDb();
                ServerProcess server = peers.lamina().serve();
                Connection facts = server.connect(false);
                Connection aggregates = server.connect(true)) {
            MarkdownTable times =
                    new QueryBenchmark(duckDb, facts, aggregates, data.seed(), progress).run(warmUp, rounds);
            out.println("Star Schema Benchmark at scale factor " + data.scale() + ", seed " + data.seed()
                    + ". Medians of " + rounds + " rounds after " + warmUp + " to warm up. Every answer matched.");
            out.println(Hardware.describe() + ", DuckDB " + duckDb.version() + ".\n");
            out.println(times);
            out.println(peers.costs());
        }
        return 0;
    }
}
