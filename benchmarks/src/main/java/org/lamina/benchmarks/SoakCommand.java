package org.lamina.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.lamina.benchmarks.soak.Soak;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "soak", description = "Kills processes that load and merge, and checks every answer meanwhile.")
final class SoakCommand implements Callable<Integer> {
    private final PrintWriter out;
    private final PrintWriter progress;

    @Option(names = "--kills", description = "How many processes to kill. Default: ${DEFAULT-VALUE}.")
    private int kills = 500;

    @Option(names = "--seed", description = "Decides the loads. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(
            names = "--work",
            paramLabel = "DIR",
            description = "The store is made in DIR/soak. Default: ${DEFAULT-VALUE}.")
    private Path work = Path.of("benchmark-data");

    SoakCommand(PrintWriter out, PrintWriter progress) {
        this.out = out;
        this.progress = progress;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        Counts.requireBetween("--kills", kills, 1, 100_000);
        out.println(new Soak(work.resolve("soak"), seed, kills, progress).run());
        return 0;
    }
}
