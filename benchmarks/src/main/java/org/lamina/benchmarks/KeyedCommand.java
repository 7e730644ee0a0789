package org.lamina.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.lamina.benchmarks.daily.KeyedBenchmark;
import org.lamina.benchmarks.report.Hardware;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.ssb.SsbData;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "keyed", description = "Times day 2,400 against day 30 in a table with a key.")
final class KeyedCommand implements Callable<Integer> {
    private final PrintWriter out;
    private final PrintWriter progress;

    @Mixin
    private final DataOptions options = new DataOptions();

    @Option(names = "--reuse", description = "Starts from the stores that an earlier run loaded.")
    private boolean reuse;

    KeyedCommand(PrintWriter out, PrintWriter progress) {
        this.out = out;
        this.progress = progress;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        SsbData data = options.data();
        MarkdownTable times = new KeyedBenchmark(data, reuse, progress).run();
        out.println("Daily loads into a table with a key at scale factor " + data.scale() + ", seed " + data.seed()
                + ". Every answer matched.");
        out.println(Hardware.describe() + ".\n");
        out.println(times);
        return 0;
    }
}
