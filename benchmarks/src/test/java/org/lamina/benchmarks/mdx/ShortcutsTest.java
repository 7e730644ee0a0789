package org.lamina.benchmarks.mdx;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.benchmarks.ssb.Scale;
import org.lamina.benchmarks.ssb.SsbData;
import org.lamina.benchmarks.ssb.SsbTable;
import org.lamina.server.LaminaServer;
import org.lamina.server.cli.Main;
import org.lamina.server.cli.Shell;
import org.lamina.server.service.QuerySettings;
import picocli.CommandLine;

/** Aggregates and the cache change no answer over XMLA. */
class ShortcutsTest {
    private static LaminaServer plain;
    private static LaminaServer quick;

    @BeforeAll
    static void serve(@TempDir Path work) throws IOException {
        SsbData data = SsbData.under(work, new Scale(0.005), 1);
        data.generate();
        Path store = work.resolve("store");
        run(store, Stream.of("deploy", data.modelFile()));
        for (SsbTable table : SsbTable.values()) {
            run(store, Stream.concat(Stream.of("load", table.tableName()), data.files(table).stream()));
        }
        plain = new LaminaServer(store, 0, new QuerySettings(false, false, Optional.empty()), Map.of());
        plain.serve();
        quick = LaminaServer.start(store, 0);
    }

    @AfterAll
    static void stop() {
        plain.close();
        quick.close();
    }

    @Test
    void inTheBenchmarksReports() throws IOException {
        assertThat(Report.all()).hasSize(18);
        for (Report report : Report.all()) {
            Answer expected = MdxBenchmark.client(plain.url()).answer(report.mdx());
            assertThat(expected.fault()).as(report.title()).isEmpty();
            for (int time = 0; time < 2; time++) {
                assertThat(expected.difference(MdxBenchmark.client(quick.url()).answer(report.mdx())))
                        .as(report.title())
                        .isEmpty();
            }
        }
    }

    @Test
    void inRandomQueries() {
        StringWriter out = new StringWriter();
        int status = new CommandLine(new CompareCommand(new PrintWriter(out)))
                .execute(
                        plain.url() + "/xmla", quick.url() + "/xmla", "--catalog=SSB", "--cube=Orders", "--queries=60");
        assertThat(out.toString()).startsWith("60 answered alike");
        assertThat(status).isZero();
    }

    private static void run(Path store, Stream<?> arguments) {
        StringWriter messages = new StringWriter();
        String[] all = Stream.concat(arguments, Stream.of("--data", store))
                .map(Object::toString)
                .toArray(String[]::new);
        assertThat(Main.run(new Shell(Map.of(), messages, messages), all))
                .as("%s", messages)
                .isZero();
    }
}
