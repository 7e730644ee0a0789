package org.lamina.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import org.lamina.benchmarks.mdx.CompareCommand;
import org.lamina.benchmarks.xmla.DiscoverCompareCommand;
import org.lamina.benchmarks.xmla.ReplayCommand;
import org.lamina.benchmarks.xmla.XmlaCommand;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code lamina benchmark} command. Reports go to standard output, and progress to standard error. */
@Command(
        name = "lamina benchmark",
        description = "Measures Lamina beside DuckDB, and tries it under failure.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT)
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) {
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), arguments));
    }

    static int run(PrintWriter out, PrintWriter progress, String... arguments) {
        return new CommandLine(new Benchmarks())
                .addSubcommand(new GenerateCommand(out))
                .addSubcommand(new MdxCommand(out, progress))
                .addSubcommand(new CompareCommand(out))
                .addSubcommand(new XmlaCommand(out, progress))
                .addSubcommand(new ReplayCommand(out))
                .addSubcommand(new DiscoverCompareCommand(out))
                .addSubcommand(new SsbCommand(out, progress))
                .addSubcommand(new SqlCommand(out, progress))
                .addSubcommand(new DailyCommand(out, progress))
                .addSubcommand(new BackupCommand(out, progress))
                .addSubcommand(new KeyedCommand(out, progress))
                .addSubcommand(new SoakCommand(out, progress))
                .setOut(out)
                .setErr(progress)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof BenchmarkFailure) {
                        progress.println(failure.getMessage());
                        return 1;
                    }
                    if (!(failure instanceof LaminaException known)) {
                        throw failure;
                    }
                    progress.println(known.getMessage());
                    return known.code() == ErrorCode.INVALID_REQUEST ? 2 : 1;
                })
                .execute(arguments);
    }
}
