package org.lamina.benchmarks.xmla;

import com.google.common.base.Stopwatch;
import com.google.common.io.CountingInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.lamina.benchmarks.BenchmarkFailure;
import org.lamina.benchmarks.mdx.Answer;
import org.lamina.benchmarks.mdx.AnswerReader;
import org.lamina.benchmarks.mdx.MondrianProcess;
import org.lamina.benchmarks.mdx.XmlaClient;
import org.lamina.benchmarks.peer.ChildJvm;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.report.Timings;
import org.lamina.server.cli.Main;

/** Times large replies, from sending the request to reading its last byte. One warm server runs at a time. */
final class XmlaBenchmark {
    private static final int SMALL_HEAP_MEGABYTES = 256;
    private static final String GRID = "SELECT [Customer].[Region].Members ON 0, [Article].[Family].Members ON 1"
            + " FROM [Sales] WHERE [Measures].[Amount]";
    private static final List<String> COMPARED =
            List.of("MEMBER_UNIQUE_NAME", "MEMBER_CAPTION", "PARENT_UNIQUE_NAME", "LEVEL_NUMBER");

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Measured(double millis, byte[] reply) {}

    private record Server(Measured grid, Measured members) {}

    private final WideData data;
    private final int warmUp;
    private final int rounds;
    private final PrintWriter progress;

    XmlaBenchmark(WideData data, int warmUp, int rounds, PrintWriter progress) {
        this.data = data;
        this.warmUp = warmUp;
        this.rounds = rounds;
        this.progress = progress;
    }

    MarkdownTable besideMondrian(List<String> command) throws IOException, InterruptedException {
        progress.println("Timing Mondrian");
        Server mondrian;
        try (MondrianProcess process = new MondrianProcess(command, data.duckDbFile(), data.mondrianSchema())) {
            mondrian = measure(client(process.awaitStart()));
        }
        progress.println("Timing Lamina");
        Server lamina;
        try (ServerProcess process = data.lamina().serve()) {
            lamina = measure(client(process.url()));
        }
        checkGrid(mondrian.grid().reply(), lamina.grid().reply());
        checkMembers(mondrian.members().reply(), lamina.members().reply());
        return new MarkdownTable(
                        "Both warm", "Mondrian (ms)", "Lamina (ms)", "Times as fast", "Mondrian (MB)", "Lamina (MB)")
                .row("A result of 100,000 cells", figures(mondrian.grid(), lamina.grid()))
                .row("MDSCHEMA_MEMBERS of 100,000 members", figures(mondrian.members(), lamina.members()));
    }

    /** The reply is several times the size of the heap, so it can only have been streamed. */
    MarkdownTable inASmallHeap() throws IOException, InterruptedException {
        progress.println("Listing a million members");
        List<String> serve =
                List.of("serve", "--port", "0", "--data", data.lamina().path().toString());
        try (ChildJvm server = new ChildJvm(
                List.of("-Xmx" + SMALL_HEAP_MEGABYTES + "m", "-XX:+UseParallelGC"),
                Main.class,
                serve,
                data.folder().resolve("small-heap.log"))) {
            XmlaClient client = client(URI.create(server.readLine().substring("Serving ".length())));
            XmlaClient.Request request = members(client, "[Article].[Name]");
            LongAdder rows = new LongAdder();
            long bytes;
            try (CountingInputStream reply = new CountingInputStream(client.open(request))) {
                AnswerReader.rows(reply, _ -> rows.increment());
                bytes = reply.getCount();
            }
            require(rows.sum() == WideData.ARTICLES, "Lamina listed " + rows + " articles.");
            return new MarkdownTable("Lamina alone", "Heap (MB)", "Reply (MB)", "Time (ms)")
                    .row(
                            "MDSCHEMA_MEMBERS of 1,000,000 members",
                            SMALL_HEAP_MEGABYTES,
                            bytes / 1e6,
                            time(client, request, bytes).toNanos() / 1e6);
        }
    }

    private Server measure(XmlaClient client) throws IOException {
        return new Server(
                measure(client, client.statement(GRID)), measure(client, members(client, "[Customer].[Name]")));
    }

    /** The reply that is kept is checked, and each of the timed ones must have its length. */
    private Measured measure(XmlaClient client, XmlaClient.Request request) throws IOException {
        // The first reply may differ from those of a warm server.
        client.send(request);
        byte[] reply = client.send(request);
        Timings timings = new Timings();
        for (int round = -warmUp; round < rounds; round++) {
            Duration time = time(client, request, reply.length);
            if (round >= 0) {
                timings.add(time);
            }
        }
        return new Measured(timings.medianMillis(), reply);
    }

    private static Duration time(XmlaClient client, XmlaClient.Request request, long length) throws IOException {
        Stopwatch watch = Stopwatch.createStarted();
        try (InputStream reply = client.open(request)) {
            long read = reply.transferTo(OutputStream.nullOutputStream());
            require(read == length, "A reply had " + read + " bytes, and an earlier one " + length + ".");
            return watch.elapsed();
        }
    }

    private static void checkGrid(byte[] mondrian, byte[] lamina) throws IOException {
        Answer answer = AnswerReader.answer(lamina);
        AnswerReader.answer(mondrian).difference(answer).ifPresent(difference -> {
            throw new BenchmarkFailure("Mondrian and Lamina differ in " + difference + ".");
        });
        require(
                answer.cells().size() == WideData.REGIONS * WideData.FAMILIES,
                "The result has " + answer.cells().size() + " cells.");
    }

    private static void checkMembers(byte[] mondrian, byte[] lamina) throws IOException {
        List<List<String>> listed = compared(lamina);
        require(listed.size() == WideData.CUSTOMERS, "Lamina listed " + listed.size() + " customers.");
        require(listed.equals(compared(mondrian)), "Mondrian and Lamina list different customers.");
    }

    private static List<List<String>> compared(byte[] members) throws IOException {
        return AnswerReader.rows(members).stream()
                .map(row -> COMPARED.stream()
                        .map(column -> row.getOrDefault(column, ""))
                        .toList())
                .toList();
    }

    private static double[] figures(Measured mondrian, Measured lamina) {
        return new double[] {
            mondrian.millis(),
            lamina.millis(),
            mondrian.millis() / lamina.millis(),
            mondrian.reply().length / 1e6,
            lamina.reply().length / 1e6
        };
    }

    private static XmlaClient.Request members(XmlaClient client, String level) {
        return client.discovery("MDSCHEMA_MEMBERS", Map.of("CUBE_NAME", "Sales", "LEVEL_UNIQUE_NAME", level));
    }

    private static XmlaClient client(URI server) {
        return new XmlaClient(server.resolve("/xmla"), "Wide", Duration.ofMinutes(10));
    }

    private static void require(boolean holds, String failure) {
        if (!holds) {
            throw new BenchmarkFailure(failure);
        }
    }
}
