package org.lamina.server.cli;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.lamina.clients.api.Problem;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.Suggestions;
import org.lamina.server.service.Problems;
import picocli.CommandLine;

/** Runs one command. */
public final class Main {
    /** How long a command has to wind up after SIGINT or SIGTERM. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(30);

    private Main() {}

    public static void main(String[] arguments) {
        Shell shell = new Shell(
                System.getenv(),
                System.in,
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                Boolean.getBoolean("lamina.terminal"));
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> windUp(shell, status), "lamina-stop"));
        status.complete(run(shell, arguments));
        System.exit(status.join());
    }

    /** Returns the exit status. */
    public static int run(Shell shell, String... arguments) {
        List<String> words =
                Arrays.stream(arguments).map(Main::shieldComment).collect(Collectors.toCollection(ArrayList::new));
        if (words.indexOf("help") == 0) {
            words.remove(0);
            words.add("--help");
        }
        CommandLine line = RootCommand.commandLine(shell, words);
        line.setParameterExceptionHandler((mistake, all) -> refuse(mistake, shell));
        line.setExecutionExceptionHandler((failure, command, parsed) -> report(failure, shell));
        try {
            return line.execute(words.toArray(String[]::new));
        } catch (Error failure) {
            return report(failure, shell);
        }
    }

    /** After a signal the JVM would exit with the signal's number, which says nothing of what was committed. */
    private static void windUp(Shell shell, CompletableFuture<Integer> status) {
        if (!status.isDone() && shell.requestStop()) {
            Runtime.getRuntime()
                    .halt(status.completeOnTimeout(ExitStatus.FAILED, STOP_WAIT.toSeconds(), TimeUnit.SECONDS)
                            .join());
        }
    }

    /** A query that begins with a comment line would be taken for an option. */
    private static String shieldComment(String argument) {
        return argument.matches("(?s)--[^\\s=]*\\s.*") ? " " + argument : argument;
    }

    private static int refuse(CommandLine.ParameterException mistake, Shell shell) {
        CommandLine.Model.CommandSpec command = mistake.getCommandLine().getCommandSpec();
        String message =
                String.valueOf(mistake.getMessage()).replaceFirst("is not (a long|an int)$", "is not a whole number")
                        + ".";
        if (mistake instanceof CommandLine.UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            if (word.startsWith("-")) {
                message = "There is no option " + word + "."
                        + Suggestions.didYouMean(word, command.optionsMap().keySet());
            } else if (!command.subcommands().isEmpty()) {
                message = "There is no command '" + word + "'."
                        + Suggestions.didYouMean(word, command.subcommands().keySet());
            } else {
                message = "The argument '" + word + "' is one too many. Put quotes around a text that has spaces.";
            }
        }
        shell.say("lamina: " + message + "\nSee: " + command.qualifiedName() + " --help");
        return ExitStatus.WRONG_CALL;
    }

    private static int report(Throwable failure, Shell shell) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        // Commands word their own failures to read, so this one is about the output.
        if (cause instanceof IOException output) {
            if (!"Broken pipe".equals(output.getMessage())) {
                shell.say("lamina: Cannot write the output: " + IoFailures.reason(output) + ".");
            }
            return ExitStatus.FAILED;
        }
        Problem problem = Problems.of(failure);
        shell.say("lamina: " + problem.message());
        return ExitStatus.of(problem);
    }

    /** Not {@link System#out}, which would hide a full disk. */
    private static Writer writer(FileDescriptor descriptor) {
        return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(descriptor), StandardCharsets.UTF_8));
    }
}
