package org.lamina.benchmarks.mdx;

import com.google.common.base.Stopwatch;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.lamina.benchmarks.BenchmarkFailure;
import org.lamina.benchmarks.peer.LoadedPeers;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.report.Timings;

/**
 * Times the reports over XMLA, from sending the request to holding the last byte of the reply. One server runs at a
 * time, and each of Lamina's must give Mondrian's answers.
 */
public final class MdxBenchmark {
    /** With caches off, each round needs years that none before it asked for. */
    public static final int MOST_ROUNDS = Report.FULL_YEARS - 1;

    private interface Preparation {
        void run() throws IOException;
    }

    private final LoadedPeers peers;
    private final int warmUp;
    private final int rounds;
    private final PrintWriter progress;
    private final List<Report> reports = Report.all();
    /** The first answer to each, which is Mondrian's. */
    private final Map<Report, Answer> expected = new HashMap<>();

    public MdxBenchmark(LoadedPeers peers, int warmUp, int rounds, PrintWriter progress) throws IOException {
        this.peers = peers;
        this.warmUp = warmUp;
        this.rounds = rounds;
        this.progress = progress;
    }

    static XmlaClient client(URI server) {
        return new XmlaClient(server.resolve("/xmla"), "SSB", Duration.ofMinutes(10));
    }

    /** The table for caches off, and the one for both warm. */
    public List<MarkdownTable> run(List<String> mondrianCommand) throws IOException, InterruptedException {
        double[] mondrianWarm;
        double[] mondrianCold;
        Path schema = peers.folder().resolve("mondrian-schema.xml");
        Files.write(schema, Resources.toByteArray(Resources.getResource(MdxBenchmark.class, "mondrian-schema.xml")));
        try (MondrianProcess mondrian = new MondrianProcess(mondrianCommand, peers.duckDbFile(), schema)) {
            XmlaClient client = client(mondrian.awaitStart());
            progress.println("Timing Mondrian");
            mondrianWarm = medians(client, warmUp, false, () -> {});
            mondrianCold = medians(client, 0, true, mondrian::flush);
        }
        double[] facts = lamina(true, "--no-cache", "--no-aggregates");
        double[] aggregates = lamina(true, "--no-cache");
        double[] warm = lamina(false);
        return List.of(
                table(
                        new MarkdownTable(
                                "Caches off",
                                "Mondrian (ms)",
                                "Lamina, facts (ms)",
                                "Times as fast",
                                "Lamina, aggregates (ms)",
                                "Times as fast"),
                        mondrianCold,
                        facts,
                        aggregates),
                table(
                        new MarkdownTable("Both warm", "Mondrian (ms)", "Lamina (ms)", "Times as fast"),
                        mondrianWarm,
                        warm));
    }

    private double[] lamina(boolean otherYears, String... options) throws IOException, InterruptedException {
        progress.println("Timing Lamina " + String.join(" ", options));
        try (ServerProcess server = peers.lamina().serve(options)) {
            return medians(client(server.url()), warmUp, otherYears, () -> {});
        }
    }

    /**
     * @param otherYears whether each timed round asks for new years. A flush takes Mondrian's cells, but leaves the sets
     *     that it got from SQL for TopCount and NON EMPTY
     */
    private double[] medians(XmlaClient client, int untimed, boolean otherYears, Preparation beforeEach)
            throws IOException {
        for (int round = 0; round < untimed; round++) {
            for (Report report : reports) {
                client.execute(report.yearsEarlier(otherYears ? round : 0).mdx());
            }
        }
        List<Timings> timings =
                Stream.generate(Timings::new).limit(reports.size()).toList();
        Map<Report, byte[]> replies = new LinkedHashMap<>();
        for (int round = 1; round <= rounds; round++) {
            for (int i = 0; i < reports.size(); i++) {
                Report report = reports.get(i).yearsEarlier(otherYears ? round : 0);
                beforeEach.run();
                Stopwatch watch = Stopwatch.createStarted();
                replies.put(report, client.execute(report.mdx()));
                timings.get(i).add(watch.elapsed());
            }
        }
        for (Map.Entry<Report, byte[]> reply : replies.entrySet()) {
            check(reply.getKey(), AnswerReader.answer(reply.getValue()));
        }
        return timings.stream().mapToDouble(Timings::medianMillis).toArray();
    }

    private void check(Report report, Answer answer) {
        if (answer.fault().isPresent() || answer.cells().containsValue(Answer.FAILED_CELL)) {
            throw new BenchmarkFailure(
                    "'" + report.title() + "' failed: " + answer.fault().orElse("a cell is an error."));
        }
        Optional<String> difference =
                expected.computeIfAbsent(report, _ -> answer).difference(answer);
        if (difference.isPresent()) {
            throw new BenchmarkFailure("Mondrian and Lamina differ on '" + report.title() + "', in " + difference.get()
                    + ":\n" + report.mdx());
        }
    }

    private MarkdownTable table(MarkdownTable table, double[] mondrian, double[]... laminas) {
        for (int i = 0; i < reports.size(); i++) {
            int report = i;
            table.row(reports.get(i).title(), figures(times -> times[report], mondrian, laminas));
        }
        return table.row("**Geometric mean**", figures(MdxBenchmark::geometricMean, mondrian, laminas));
    }

    private static double[] figures(ToDoubleFunction<double[]> pick, double[] mondrian, double[]... laminas) {
        double peer = pick.applyAsDouble(mondrian);
        DoubleStream ours =
                Arrays.stream(laminas).mapToDouble(pick).flatMap(time -> DoubleStream.of(time, peer / time));
        return DoubleStream.concat(DoubleStream.of(peer), ours).toArray();
    }

    private static double geometricMean(double[] times) {
        return Math.exp(Arrays.stream(times).map(Math::log).average().orElseThrow());
    }
}
