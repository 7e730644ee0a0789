package org.lamina.server.cli;

import java.io.IOException;
import java.io.Writer;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Listing;
import picocli.CommandLine;

/** Prints one of the tables that describe the store. */
final class ListCommand extends TableCommand {
    private final Listing listing;

    private ListCommand(RootCommand root, Listing listing) {
        super(root);
        this.listing = listing;
    }

    static CommandLine of(RootCommand root, Listing listing) {
        CommandLine command = new CommandLine(new ListCommand(root, listing));
        command.getCommandSpec()
                .usageMessage()
                .description(
                        switch (listing) {
                            case PARTITIONS -> "Show each table's months, increments and missing days.";
                            case RUNS -> "Show the log of runs.";
                            case WATERMARKS -> "Show how far each table's source has been read.";
                            case LOCKS -> "Show who holds which lock.";
                            case SNAPSHOTS -> "Show the snapshots that rollback can return to.";
                        });
        return command;
    }

    @Override
    void write(Lamina lamina, Writer out) throws IOException {
        lamina.list(listing, format.printer(out));
    }
}
