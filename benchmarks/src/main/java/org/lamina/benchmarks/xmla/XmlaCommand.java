package org.lamina.benchmarks.xmla;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import org.lamina.benchmarks.mdx.MondrianProcess;
import org.lamina.benchmarks.report.Hardware;
import org.lamina.benchmarks.report.MarkdownTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "xmla", description = "Times large XMLA replies on Lamina, and on Mondrian over DuckDB.")
public final class XmlaCommand implements Callable<Integer> {
    private static final int WARM_UP = 5;
    private static final int ROUNDS = 5;

    private final PrintWriter out;
    private final PrintWriter progress;

    @Option(names = "--work", paramLabel = "DIR", description = "Where data is made. Default: ${DEFAULT-VALUE}.")
    private Path work = Path.of("benchmark-data");

    @Parameters(arity = "1..*", paramLabel = "MONDRIAN", description = MondrianProcess.COMMAND_HELP)
    private List<String> mondrian = List.of();

    public XmlaCommand(PrintWriter out, PrintWriter progress) {
        this.out = out;
        this.progress = progress;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        WideData data = new WideData(work.resolve("xmla").toAbsolutePath());
        progress.println("Loading data in " + data.folder());
        data.load();
        XmlaBenchmark benchmark = new XmlaBenchmark(data, WARM_UP, ROUNDS, progress);
        List<MarkdownTable> tables = List.of(benchmark.besideMondrian(mondrian), benchmark.inASmallHeap());
        out.println("Large XMLA replies. Medians of " + ROUNDS + " rounds after " + WARM_UP
                + " to warm up. Every answer matched.");
        out.println(Hardware.describe() + ".\n");
        tables.forEach(out::println);
        return 0;
    }
}
