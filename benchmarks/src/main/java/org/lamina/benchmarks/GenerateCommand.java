package org.lamina.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.lamina.benchmarks.ssb.SsbData;
import org.lamina.benchmarks.ssb.SsbQuery;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "generate", description = "Writes the Star Schema Benchmark's CSV files, model and queries.")
final class GenerateCommand implements Callable<Integer> {
    private final PrintWriter out;

    @Mixin
    private final DataOptions options = new DataOptions();

    GenerateCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException {
        SsbData data = options.data();
        data.generate();
        SplittableRandom random = new SplittableRandom(data.seed());
        Files.write(
                data.folder().resolve("queries.sql"),
                Stream.of(SsbQuery.values())
                        .map(query -> "-- " + query.label() + "\n" + query.draw(random) + ";\n")
                        .toList());
        out.println(data.folder());
        return 0;
    }
}
