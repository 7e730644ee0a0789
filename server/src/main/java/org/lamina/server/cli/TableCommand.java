package org.lamina.server.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.concurrent.Callable;
import org.lamina.clients.api.Lamina;
import org.lamina.server.output.Format;
import picocli.CommandLine.Option;

/** A command whose result is a table. */
abstract class TableCommand implements Callable<Integer> {
    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    Format format = Format.TABLE;

    final RootCommand root;

    TableCommand(RootCommand root) {
        this.root = root;
    }

    abstract void write(Lamina lamina, Writer out) throws IOException;

    Lamina open() {
        return root.open();
    }

    @Override
    public Integer call() throws IOException {
        try (Lamina lamina = open()) {
            write(lamina, root.shell().out());
            root.shell().out().flush();
            return ExitStatus.DONE;
        }
    }
}
