package org.lamina.server.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;
import org.lamina.clients.api.RunStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Create the store, or apply a changed model and show the plan.")
final class DeployCommand extends RunCommand {
    @Parameters(paramLabel = "MODEL.yaml", description = "The model.")
    private Path file = Path.of("");

    @Option(names = "--dry-run", description = "Show the plan and change nothing.")
    private boolean dryRun;

    @Option(names = "--discard-data", description = "Allow changes that lose stored values.")
    private boolean discardData;

    private String text = "";

    DeployCommand(RootCommand root) {
        super(root);
    }

    /** A first model is tried in a scratch folder, so that neither a mistake nor a dry run leaves an empty store. */
    @Override
    public Integer call() throws IOException {
        text = TextFiles.read(file);
        if (root.isNewStore()) {
            try (Lamina trial = root.scratch()) {
                RunFollower follower = new RunFollower(trial, root.shell());
                RunStatus status = follower.follow(
                        new Operation.Deploy(file.toAbsolutePath().toString(), text, discardData, true), Duration.ZERO);
                if (dryRun || status.error() != null) {
                    return follower.conclude(status);
                }
            }
        }
        return super.call();
    }

    @Override
    Lamina open() {
        return root.openOrCreate();
    }

    @Override
    Operation operation(Lamina lamina) {
        return new Operation.Deploy(file.toAbsolutePath().toString(), text, discardData, dryRun);
    }
}
