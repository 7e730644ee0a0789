package org.lamina.server.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;
import org.lamina.operations.backup.BackupList;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands on a folder of backups. Those that only look after it work without a store. */
final class BackupCommands {
    private BackupCommands() {}

    @Command(description = "Back the store up, while loads and queries go on.")
    static final class Backup extends RunCommand {
        @Parameters(paramLabel = "DIR", description = "The folder of the backups.")
        private String folder = "";

        @Option(names = "--full", description = "Copy every file, so that the backup needs no earlier one.")
        private boolean full;

        Backup(RootCommand root) {
            super(root);
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Backup(RootCommand.absolute(folder), full);
        }
    }

    @Command(description = "Make the store what a backup holds.")
    static final class Restore extends RunCommand {
        @Parameters(paramLabel = "DIR", description = "The folder of the backups.")
        private String folder = "";

        @Option(names = "--at", paramLabel = "ID", description = "Default: the latest backup.")
        private @Nullable String at;

        @Option(names = "--overwrite", description = "Replace the rows that the store has.")
        private boolean overwrite;

        Restore(RootCommand root) {
            super(root);
        }

        /** A slip in the arguments leaves no empty store. */
        @Override
        Lamina open() {
            if (root.isNewStore()) {
                BackupList.require(Path.of(folder).toAbsolutePath(), Optional.ofNullable(at));
            }
            return root.openOrCreate();
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.Restore(RootCommand.absolute(folder), at, overwrite);
        }
    }

    @Command(description = "Check that backups can be restored.")
    static final class Verify extends RunCommand {
        @Parameters(paramLabel = "DIR", description = "The folder of the backups.")
        private String folder = "";

        @Option(names = "--at", paramLabel = "ID", description = "Default: every backup.")
        private @Nullable String at;

        Verify(RootCommand root) {
            super(root);
        }

        @Override
        Lamina open() {
            return root.openOrScratch();
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.VerifyBackups(RootCommand.absolute(folder), at);
        }
    }

    @Command(description = "Remove old backups, keeping the files that later ones need.")
    static final class Prune extends RunCommand {
        @Parameters(paramLabel = "DIR", description = "The folder of the backups.")
        private String folder = "";

        @Option(names = "--keep", paramLabel = "N", description = "Keep the latest N.")
        private @Nullable Integer keep;

        @Option(
                names = "--older-than",
                paramLabel = "AGE",
                description = "Remove only those older than this, such as 30d.")
        private @Nullable String olderThan;

        @Option(names = "--dry-run", description = "Show what would happen, and change nothing.")
        private boolean dryRun;

        Prune(RootCommand root) {
            super(root);
        }

        @Override
        Lamina open() {
            return root.openOrScratch();
        }

        @Override
        Operation operation(Lamina lamina) {
            return new Operation.PruneBackups(RootCommand.absolute(folder), keep, olderThan, dryRun);
        }
    }

    @Command(description = "Show the backups in a folder.")
    static final class Show extends TableCommand {
        @Parameters(paramLabel = "DIR", description = "The folder of the backups.")
        private String folder = "";

        Show(RootCommand root) {
            super(root);
        }

        @Override
        Lamina open() {
            return root.openOrScratch();
        }

        @Override
        void write(Lamina lamina, Writer out) throws IOException {
            lamina.listBackups(RootCommand.absolute(folder), format.printer(out));
        }
    }
}
