package org.lamina.server.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that take rows out of the store into files, and back. */
final class ArchiveCommands {
    private ArchiveCommands() {}

    @Command(description = "Move months to files. Their aggregates go on answering.")
    static final class Archive extends RunCommand {
        @Parameters(paramLabel = "TABLE", description = "A table with a partition.")
        private String table = "";

        @Option(names = "--month", paramLabel = "MONTH", description = "This month, such as 2024-01.")
        private @Nullable String month;

        @Option(names = "--before", paramLabel = "MONTH", description = "Every month before this one.")
        private @Nullable String before;

        @Option(names = "--to", paramLabel = "DIR", required = true, description = "The folder for the files.")
        private String folder = "";

        @Option(names = "--detach", description = "Take the months out of the totals too.")
        private boolean detach;

        Archive(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Archive(table, month, before, RootCommand.absolute(folder), detach);
        }
    }

    @Command(description = "Bring an archived month back.")
    static final class Unarchive extends RunCommand {
        @Parameters(paramLabel = "TABLE", description = "A table with a partition.")
        private String table = "";

        @Option(names = "--month", paramLabel = "MONTH", description = "Such as 2024-01.")
        private @Nullable String month;

        @Option(names = "--from", paramLabel = "PATH", description = "Its file or folder. Default: where it went.")
        private @Nullable String from;

        Unarchive(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Unarchive(table, month, from == null ? null : RootCommand.absolute(from));
        }
    }

    @Command(description = "Archive, detach or drop old months and delete old input files, as the model says.")
    static final class Retention extends RunCommand {
        @Parameters(paramLabel = "TABLE", description = "Default: every table with a retention.")
        private List<String> tables = new ArrayList<>();

        @Option(names = "--dry-run", description = "Show what would happen, and change nothing.")
        private boolean dryRun;

        Retention(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Retention(tables, dryRun);
        }
    }

    @Command(description = "Write a table, or a month of it, as Parquet or CSV.")
    static final class Export extends RunCommand {
        @Parameters(paramLabel = "TABLE", description = "The table to write.")
        private String table = "";

        @Option(names = "--month", paramLabel = "MONTH", description = "Only this month, such as 2024-01.")
        private @Nullable String month;

        @Option(names = "--to", paramLabel = "FILE", required = true, description = "The file to write.")
        private String file = "";

        @Option(names = "--format", paramLabel = "FORMAT", description = "parquet or csv. Default: by the file's name.")
        private @Nullable String format;

        @Option(names = "--overwrite", description = "Replace the file if it exists.")
        private boolean overwrite;

        Export(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Export(table, month, RootCommand.absolute(file), format, overwrite);
        }
    }
}
