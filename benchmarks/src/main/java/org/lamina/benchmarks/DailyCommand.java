package org.lamina.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.lamina.benchmarks.daily.DailyBenchmark;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.peer.LoadedPeers;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.benchmarks.report.Hardware;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.ssb.SsbData;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "daily", description = "Times one more day of order lines, with its aggregates, on Lamina and DuckDB.")
final class DailyCommand implements Callable<Integer> {
    private final PrintWriter out;
    private final PrintWriter progress;

    @Mixin
    private final DataOptions options = new DataOptions();

    @Option(names = "--warm-up", description = "Days that are not timed. Default: ${DEFAULT-VALUE}.")
    private int warmUp = 29;

    @Option(names = "--days", description = "Days that are timed. Default: ${DEFAULT-VALUE}.")
    private int days = 30;

    @Option(names = "--reuse", description = "Starts from the databases that an earlier run loaded.")
    private boolean reuse;

    DailyCommand(PrintWriter out, PrintWriter progress) {
        this.out = out;
        this.progress = progress;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        // The table of dates ends 151 days after the last order.
        Counts.requireBetween("--warm-up", warmUp, 0, 75);
        Counts.requireBetween("--days", days, 1, 75);
        SsbData data = options.data();
        LoadedPeers peers =
                LoadedPeers.of(data, reuse, progress).copyTo(data.folder().resolve("daily"));
        try (DuckDb duckDb = peers.openDuckDb();
                ServerProcess server = peers.lamina().serve()) {
            MarkdownTable times = new DailyBenchmark(data, duckDb, server, progress).run(warmUp, days);
            out.println("Daily loads at scale factor " + data.scale() + ", seed " + data.seed() + ": " + days
                    + " days after " + warmUp + " to warm up. Every answer matched.");
            out.println(Hardware.describe() + ", DuckDB " + duckDb.version() + ".\n");
            out.println(times);
        }
        return 0;
    }
}
