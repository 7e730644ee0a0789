package org.lamina.server.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;
import org.lamina.server.service.Durations;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** A command that submits one operation and follows it to its end. */
abstract class RunCommand implements Callable<Integer> {
    private static final String WITHOUT_LIMIT = "876000h";

    @Option(
            names = "--wait",
            arity = "0..1",
            paramLabel = "TIME",
            fallbackValue = WITHOUT_LIMIT,
            parameterConsumer = OptionalTime.class,
            description = "Wait for a lock that another run holds: for so long (30, 90s, 5m), or without limit.")
    private String lockWait = "0";

    final RootCommand root;

    /** Takes the next argument only if it begins as a time does, so that a table's name may follow {@code --wait}. */
    static final class OptionalTime implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // picocli's type
        public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec command) {
            option.setValue(!rest.isEmpty() && rest.peek().matches("-?[\\d.]+[a-z]*") ? rest.pop() : WITHOUT_LIMIT);
        }
    }

    RunCommand(RootCommand root) {
        this.root = root;
    }

    abstract Operation operation(Lamina lamina);

    Lamina open() {
        return root.open();
    }

    @Override
    public Integer call() throws IOException {
        Duration wait = Durations.parse(lockWait);
        try (Lamina lamina = open()) {
            RunFollower follower = new RunFollower(lamina, root.shell());
            return follower.conclude(follower.follow(operation(lamina), wait));
        }
    }
}
