package org.lamina.server.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Load CSV files into a table, in one commit.")
final class LoadCommand extends RunCommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = "The table to load.")
    private String table = "";

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description = "CSV files with a header row, or - for the standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description =
                    "append, upsert, replace, replace-days, delete or reverse. Default: upsert for a table with a key, else append.")
    private @Nullable String mode;

    @Option(names = "--batch", paramLabel = "ID", description = "Commit once under this id, however often it is sent.")
    private @Nullable String batch;

    @Option(names = "--from", paramLabel = "DAY", description = "With replace-days: the first day to replace.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "DAY", description = "With replace-days: the last day to replace.")
    private @Nullable String to;

    LoadCommand(RootCommand root) {
        super(root);
    }

    @Override
    Operation operation(Lamina lamina) {
        return new Operation.Load(
                table, files.stream().map(file -> attach(lamina, file)).toList(), mode, batch, from, to);
    }

    private static String attach(Lamina lamina, Path file) {
        if (Files.isDirectory(file)) {
            throw RootCommand.wrongCall(file + " is a folder. Name its files, as in " + file.resolve("*.csv") + ".");
        }
        try {
            return lamina.attach(file.equals(Path.of("-")) ? Path.of("/dev/stdin") : file);
        } catch (IOException e) {
            throw new LaminaException(
                    ErrorCode.SOURCE_FAILED, "Cannot read " + file + ": " + IoFailures.reason(e) + ".", e);
        }
    }
}
