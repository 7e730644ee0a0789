package org.lamina.benchmarks.mdx;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    private interface Preparation {
        void run() throws IOException;
    }

    private final LoadedPeers peers;
    private final int warmUp;
    private final int rounds;
    private final PrintWriter progress;
    private final List<Report> reports = Report.all();
    private final List<Answer> expected = new ArrayList<>();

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
        try (MondrianProcess mondrian = new MondrianProcess(mondrianCommand, peers)) {
            XmlaClient client = mondrian.connect();
            for (Report report : reports) {
                progress.println("Asking Mondrian: " + report.title());
                expected.add(answerWithCells(client, report));
            }
            progress.println("Timing Mondrian");
            mondrianWarm = medians(client, warmUp, () -> {});
            mondrianCold = medians(client, 0, mondrian::flush);
        }
        double[] facts = lamina("--no-cache", "--no-aggregates");
        double[] aggregates = lamina("--no-cache");
        double[] warm = lamina();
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

    private double[] lamina(String... options) throws IOException, InterruptedException {
        progress.println("Timing Lamina " + String.join(" ", options));
        try (ServerProcess server = peers.lamina().serve(options)) {
            XmlaClient client = client(server.url());
            compare(client);
            double[] medians = medians(client, warmUp, () -> {});
            compare(client);
            return medians;
        }
    }

    private void compare(XmlaClient lamina) throws IOException {
        for (int i = 0; i < reports.size(); i++) {
            Optional<String> difference =
                    expected.get(i).difference(lamina.answer(reports.get(i).mdx()));
            if (difference.isPresent()) {
                throw new BenchmarkFailure(
                        "Mondrian and Lamina differ on '" + reports.get(i).title() + "', in " + difference.get());
            }
        }
    }

    private double[] medians(XmlaClient client, int untimed, Preparation beforeEach) throws IOException {
        List<Timings> timings =
                Stream.generate(Timings::new).limit(reports.size()).toList();
        for (int round = -untimed; round < rounds; round++) {
            for (int i = 0; i < reports.size(); i++) {
                beforeEach.run();
                Stopwatch watch = Stopwatch.createStarted();
                byte[] reply = client.execute(reports.get(i).mdx());
                if (round >= 0) {
                    timings.get(i).add(watch.elapsed());
                }
                // Parsing every reply would take longer than making them, and a fault is short.
                if (reply.length < 10_000) {
                    requireCells(AnswerReader.answer(reply), reports.get(i));
                }
            }
        }
        return timings.stream().mapToDouble(Timings::medianMillis).toArray();
    }

    private static Answer answerWithCells(XmlaClient client, Report report) throws IOException {
        Answer answer = client.answer(report.mdx());
        requireCells(answer, report);
        return answer;
    }

    private static void requireCells(Answer answer, Report report) {
        if (answer.fault().isPresent() || answer.cells().containsValue(Answer.FAILED_CELL)) {
            throw new BenchmarkFailure(
                    "'" + report.title() + "' failed: " + answer.fault().orElse("a cell is an error."));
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
