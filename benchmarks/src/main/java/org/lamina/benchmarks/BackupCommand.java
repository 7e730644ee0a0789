package org.lamina.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.lamina.benchmarks.backup.BackupBenchmark;
import org.lamina.benchmarks.peer.LoadedPeers;
import org.lamina.benchmarks.report.Hardware;
import org.lamina.benchmarks.ssb.SsbData;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "backup", description = "Times a backup and a restore beside DuckDB's EXPORT and IMPORT DATABASE.")
final class BackupCommand implements Callable<Integer> {
    private final PrintWriter out;
    private final PrintWriter progress;

    @Mixin
    private final DataOptions options = new DataOptions();

    @Option(names = "--rounds", description = "How often each is timed. Default: ${DEFAULT-VALUE}.")
    private int rounds = 3;

    @Option(names = "--reuse", description = "Starts from the databases that an earlier run loaded.")
    private boolean reuse;

    BackupCommand(PrintWriter out, PrintWriter progress) {
        this.out = out;
        this.progress = progress;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        Counts.requireBetween("--rounds", rounds, 1, 100);
        SsbData data = options.data();
        String tables = new BackupBenchmark(data, LoadedPeers.of(data, reuse, progress), progress).run(rounds);
        out.println("Backups at scale factor " + data.scale() + ", seed " + data.seed() + ": medians of " + rounds
                + " rounds, with Lamina in a heap of " + BackupBenchmark.HEAP + ". The copies gave the same answer.");
        out.println(Hardware.describe() + ".\n");
        out.println(tables);
        return 0;
    }
}
