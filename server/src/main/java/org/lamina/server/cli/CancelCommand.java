package org.lamina.server.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.lamina.clients.api.Lamina;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Stop a run of any process. It commits nothing more.")
final class CancelCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RUN", description = "Its number, which runs and locks show.")
    private long run;

    private final RootCommand root;

    CancelCommand(RootCommand root) {
        this.root = root;
    }

    @Override
    public Integer call() throws IOException {
        try (Lamina lamina = root.open()) {
            root.shell().print("Run " + run + (lamina.cancel(run) ? " is cancelled." : " has ended already."));
            return ExitStatus.DONE;
        }
    }
}
