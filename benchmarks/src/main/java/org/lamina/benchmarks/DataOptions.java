package org.lamina.benchmarks;

import java.nio.file.Path;
import org.lamina.benchmarks.ssb.Scale;
import org.lamina.benchmarks.ssb.SsbData;
import picocli.CommandLine.Option;

/** The options that choose the Star Schema Benchmark's data. */
final class DataOptions {
    @Option(names = "--scale", description = "The scale factor: 6 million facts each. Default: ${DEFAULT-VALUE}.")
    private double scale = 10;

    @Option(names = "--seed", description = "Decides the data and the queries' constants. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(
            names = "--work",
            paramLabel = "DIR",
            description = "Where data is made and kept. Default: ${DEFAULT-VALUE}.")
    private Path work = Path.of("benchmark-data");

    SsbData data() {
        return SsbData.under(work, new Scale(scale), seed);
    }
}
