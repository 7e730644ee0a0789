package org.lamina.server.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Query;
import org.lamina.clients.api.Rows;
import org.lamina.engine.query.Cancellation;
import org.lamina.server.output.Format;
import org.lamina.server.output.PlainLines;
import org.lamina.server.service.LocalLamina;

/** Carries out what is entered in the shell: statements, and the commands that change how they are answered. */
final class Session {
    private static final String HELP = """
            End a statement with a semicolon. Tab completes, the arrow keys and Ctrl-R recall, and Ctrl-C cancels.
              \\format table|csv|json   how results are printed
              \\explain on|off          plans in place of results
              \\timing on|off           how long each statement takes
              \\quit                    or \\q, exit, or Ctrl-D""";

    /** Makes the query for a text, with the options that the command was given. */
    interface Questions {
        Query of(String text, boolean explain, boolean forPeople);
    }

    private final Lamina lamina;
    private final Questions questions;
    private final Shell shell;
    private Format format;
    private boolean explain;
    private boolean timing;
    private boolean printed;
    private volatile Runnable canceller = () -> {};

    Session(Lamina lamina, Questions questions, Format format, boolean explain, Shell shell) {
        this.lamina = lamina;
        this.questions = questions;
        this.format = format;
        this.explain = explain;
        this.shell = shell;
    }

    /** Answers one statement on the caller's thread. */
    void answer(String text) throws IOException {
        lamina.ask(query(text), printer());
    }

    /** Returns false if the entry ends the session. */
    boolean run(Script.Entry entry) throws IOException {
        if (entry.isCommand()) {
            return obey(
                    Splitter.on(CharMatcher.anyOf(" \t;")).omitEmptyStrings().splitToList(entry.text()));
        }
        if (printed && format == Format.TABLE) {
            shell.out().append('\n');
        }
        printed = true;
        Stopwatch watch = Stopwatch.createStarted();
        try {
            answerUnlessCancelled(entry.text());
        } finally {
            shell.out().flush();
        }
        if (timing) {
            shell.say(String.format(Locale.ROOT, "%.1f ms", watch.elapsed().toNanos() / 1e6));
        }
        return true;
    }

    /** Stops the statement that is running, if one is. Any thread may call it. */
    void cancel() {
        canceller.run();
    }

    private void answerUnlessCancelled(String text) throws IOException {
        Cancellation cancellation = new Cancellation();
        FutureTask<Boolean> work = new FutureTask<>(() -> {
            if (lamina instanceof LocalLamina local) {
                local.ask(query(text), printer(), cancellation);
            } else {
                answer(text);
            }
            return true;
        });
        // Interrupting a virtual thread closes its socket, and a server stops a query whose socket closes.
        Thread remote = Thread.ofVirtual().unstarted(work);
        canceller = () -> {
            cancellation.cancel("The statement was cancelled.");
            remote.interrupt();
        };
        if (lamina instanceof LocalLamina) {
            work.run();
        } else {
            remote.start();
        }
        try {
            Uninterruptibles.getUninterruptibly(work);
        } catch (ExecutionException e) {
            cancellation.check();
            Throwables.throwIfInstanceOf(requireNonNull(e.getCause()), IOException.class);
            Throwables.throwIfUnchecked(e.getCause());
            throw new IllegalStateException(e);
        }
    }

    private Query query(String text) {
        return questions.of(text, explain, format == Format.TABLE);
    }

    private Rows printer() {
        return explain && format == Format.TABLE ? new PlainLines(shell.out()) : format.printer(shell.out());
    }

    private boolean obey(List<String> words) {
        String value = String.join(" ", words.subList(1, words.size())).toUpperCase(Locale.ROOT);
        switch (words.getFirst()) {
            case "\\q", "\\quit", "\\exit" -> {
                return false;
            }
            case "\\?", "\\help" -> shell.say(HELP);
            case "\\explain" -> explain = isOn(value, words.getFirst());
            case "\\timing" -> timing = isOn(value, words.getFirst());
            case "\\format" ->
                format = Enums.getIfPresent(Format.class, value)
                        .toJavaUtil()
                        .orElseThrow(() -> RootCommand.wrongCall("\\format takes table, csv or json."));
            default -> throw RootCommand.wrongCall("There is no command " + words.getFirst() + ". \\help lists them.");
        }
        return true;
    }

    private static boolean isOn(String value, String command) {
        if (!List.of("", "ON", "OFF").contains(value)) {
            throw RootCommand.wrongCall(command + " takes on or off.");
        }
        return !value.equals("OFF");
    }
}
