package org.lamina.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import org.lamina.benchmarks.mdx.MdxBenchmark;
import org.lamina.benchmarks.mdx.MondrianProcess;
import org.lamina.benchmarks.peer.LoadedPeers;
import org.lamina.benchmarks.report.Hardware;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.ssb.SsbData;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "mdx", description = "Times MDX reports over XMLA on Lamina, and on Mondrian over DuckDB.")
final class MdxCommand implements Callable<Integer> {
    private final PrintWriter out;
    private final PrintWriter progress;

    @Mixin
    private final DataOptions options = new DataOptions();

    @Option(names = "--warm-up", description = "Rounds that are not timed. Default: ${DEFAULT-VALUE}.")
    private int warmUp = 20;

    @Option(names = "--rounds", description = "Rounds that are timed. Default: ${DEFAULT-VALUE}.")
    private int rounds = 3;

    @Option(names = "--reuse", description = "Keeps the databases that an earlier run loaded.")
    private boolean reuse;

    @Parameters(arity = "1..*", paramLabel = "MONDRIAN", description = MondrianProcess.COMMAND_HELP)
    private List<String> mondrian = List.of();

    MdxCommand(PrintWriter out, PrintWriter progress) {
        this.out = out;
        this.progress = progress;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        Counts.requireBetween("--warm-up", warmUp, 0, 10_000);
        Counts.requireBetween("--rounds", rounds, 1, MdxBenchmark.MOST_ROUNDS);
        SsbData data = options.data();
        List<MarkdownTable> tables =
                new MdxBenchmark(LoadedPeers.of(data, reuse, progress), warmUp, rounds, progress).run(mondrian);
        out.println("MDX reports at scale factor " + data.scale() + ", seed " + data.seed() + ". Medians of " + rounds
                + " rounds after " + warmUp + " to warm up. Every answer matched.");
        out.println(Hardware.describe() + ".\n");
        tables.forEach(out::println);
        return 0;
    }
}
