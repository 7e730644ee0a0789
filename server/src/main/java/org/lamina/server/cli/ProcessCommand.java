package org.lamina.server.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Bring tables up to date from their sources, then merge what is due.")
final class ProcessCommand extends RunCommand {
    @Parameters(paramLabel = "TABLE", description = "Default: every table that has a source.")
    private List<String> tables = new ArrayList<>();

    @Option(names = "--until", paramLabel = "WATERMARK", description = "Stop at this watermark value.")
    private @Nullable String until;

    @Option(names = "--no-merge", description = "Leave the increments unmerged.")
    private boolean noMerge;

    @Option(
            names = "--month",
            paramLabel = "MONTH",
            description = "Read this month (2024-01) of one table again in full.")
    private @Nullable String month;

    @Option(names = "--drop-purged", description = UpkeepCommands.DROP_PURGED)
    private boolean dropPurged;

    ProcessCommand(RootCommand root) {
        super(root);
    }

    @Override
    Operation operation(Lamina lamina) {
        if (month == null) {
            return new Operation.Process(tables, until, noMerge, dropPurged);
        }
        if (tables.size() != 1 || until != null || noMerge) {
            throw RootCommand.wrongCall("--month takes exactly one table, and neither --until nor --no-merge.");
        }
        return new Operation.Reprocess(tables.get(0), month, dropPurged);
    }
}
