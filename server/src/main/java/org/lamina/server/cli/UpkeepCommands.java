package org.lamina.server.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that only spell out an operation on what is stored. */
final class UpkeepCommands {
    static final String DROP_PURGED = "Let rows go that the source seems to have purged.";

    private UpkeepCommands() {}

    @Command(description = "Take one batch out of a table again.")
    static final class Unload extends RunCommand {
        @Parameters(paramLabel = "TABLE", description = "The table that has the batch.")
        private String table = "";

        @Option(names = "--batch", paramLabel = "ID", required = true, description = "The id that it was loaded under.")
        private String batch = "";

        Unload(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Unload(table, batch);
        }
    }

    @Command(description = "Merge a table's increments into month partitions.")
    static final class Merge extends RunCommand {
        @Parameters(paramLabel = "TABLE", description = "The table to merge.")
        private String table = "";

        @Option(names = "--month", paramLabel = "MONTH", description = "Only this month, such as 2024-01.")
        private @Nullable String month;

        Merge(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Merge(table, month);
        }
    }

    @Command(description = "Check files, references and aggregates.")
    static final class Verify extends RunCommand {
        @Parameters(paramLabel = "TABLE", description = "Default: every table.")
        private List<String> tables = new ArrayList<>();

        @Option(names = "--source", description = "Also compare each month's counts and sums with the source.")
        private boolean source;

        @Option(names = "--repair", description = "Redo what differs.")
        private boolean repair;

        @Option(names = "--drop-purged", description = DROP_PURGED)
        private boolean dropPurged;

        Verify(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Verify(tables, source, repair, dropPurged);
        }
    }

    @Command(description = "Return data, watermarks and batch ids to an earlier snapshot.")
    static final class Rollback extends RunCommand {
        @Option(
                names = "--to",
                paramLabel = "SNAPSHOT",
                description = "Default: the one before the last run that committed.")
        private @Nullable Long snapshot;

        Rollback(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Rollback(snapshot);
        }
    }

    @Command(description = "Expire old snapshots now, and delete their files.")
    static final class CleanUp extends RunCommand {
        @Option(names = "--keep", paramLabel = "N", description = "Keep only the latest N snapshots.")
        private @Nullable Integer keep;

        CleanUp(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.CleanUp(keep);
        }
    }

    @Command(description = "Keep writers out until unlock. Queries go on.")
    static final class Lock extends RunCommand {
        @Parameters(arity = "0..1", paramLabel = "TABLE", description = "Default: the whole store.")
        private @Nullable String table;

        @Option(names = "--reason", paramLabel = "TEXT", description = "What refused writers are told.")
        private @Nullable String reason;

        Lock(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Lock(table, reason);
        }
    }

    @Command(description = "Release what lock holds.")
    static final class Unlock extends RunCommand {
        @Parameters(arity = "0..1", paramLabel = "TABLE", description = "Default: the lock on the whole store.")
        private @Nullable String table;

        Unlock(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Unlock(table);
        }
    }
}
