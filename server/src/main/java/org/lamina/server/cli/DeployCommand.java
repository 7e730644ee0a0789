package org.lamina.server.cli;

import java.nio.file.Path;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;
import org.lamina.model.yaml.ModelReader;
import org.lamina.sql.SqlExpressionCompiler;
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

    /** A mistaken model leaves no empty store behind. */
    @Override
    Lamina open() {
        text = TextFiles.read(file);
        if (root.isNewStore()) {
            ModelReader.read(file, text, new SqlExpressionCompiler());
        }
        return root.openOrCreate();
    }

    @Override
    Operation operation(Lamina lamina) {
        return new Operation.Deploy(file.toAbsolutePath().toString(), text, discardData, dryRun);
    }
}
