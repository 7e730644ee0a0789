package org.lamina.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands on so little data that the figures mean nothing, but every answer is still compared. */
class BenchmarksTest {
    @TempDir
    static Path work;

    private final StringWriter out = new StringWriter();
    private final StringWriter progress = new StringWriter();

    @Test
    void ssbReportsEveryQueryAndTheCostOfLoading() {
        succeed("ssb --scale 0.002 --reuse --warm-up 0 --rounds 1");
        assertThat(out.toString())
                .contains("Every answer matched", "| Q1.1 |", "| Q4.3 |", "| Total |", "| Lamina: load and merge");
    }

    @Test
    void dailyKeepsTheSameSummariesOnBothSides() {
        succeed("daily --scale 0.002 --reuse --warm-up 1 --days 2");
        assertThat(out.toString()).contains("Every answer matched", "| DuckDB |", "| Lamina |");
    }

    @Test
    void aShortSoakFindsNoFault() {
        succeed("soak --kills 5");
        assertThat(out.toString()).containsPattern("Killed [56] processes").contains("no file was leaked");
    }

    @Test
    void aNumberOutOfRangeIsAWrongCall() {
        assertThat(run("ssb --rounds 0")).isEqualTo(2);
        assertThat(run("generate --scale 0")).isEqualTo(2);
        assertThat(progress.toString()).contains("--rounds must be from 1", "The scale factor must be from");
    }

    private void succeed(String command) {
        assertThat(run(command)).as("%s", progress).isZero();
    }

    private int run(String command) {
        String[] arguments = Stream.concat(
                        Splitter.on(' ').splitToStream(command), Stream.of("--work", work.toString()))
                .toArray(String[]::new);
        return Benchmarks.run(new PrintWriter(out, true), new PrintWriter(progress, true), arguments);
    }
}
