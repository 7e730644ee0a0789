package org.lamina.server.cli;

import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.lamina.server.output.TerminalText;

/** What a command gets from the process around it. */
public final class Shell {
    private final Map<String, String> environment;
    private final InputStream in;
    private final Writer out;
    private final PrintWriter err;
    private final boolean terminal;
    private final CompletableFuture<Boolean> stop = new CompletableFuture<>();
    private volatile boolean stopsItself;

    /** A shell with no input and no terminal. */
    public Shell(Map<String, String> environment, Writer out, Writer err) {
        this(environment, InputStream.nullInputStream(), out, err, false);
    }

    /** With a terminal, progress is drawn on {@code err}. */
    Shell(Map<String, String> environment, InputStream in, Writer out, Writer err, boolean terminal) {
        this.environment = Map.copyOf(environment);
        this.in = in;
        this.out = out;
        this.err = new PrintWriter(err, true);
        this.terminal = terminal;
    }

    /** Asks the command to end, as a signal does. Returns whether it has work to wind up first. */
    public boolean requestStop() {
        stop.complete(true);
        return stopsItself;
    }

    /** Called by a command that will watch for the request, and wind up its work. */
    void deferStop() {
        stopsItself = true;
    }

    boolean isStopRequested() {
        return stop.isDone();
    }

    void awaitStop() {
        stop.join();
    }

    Map<String, String> environment() {
        return environment;
    }

    InputStream in() {
        return in;
    }

    Writer out() {
        return out;
    }

    PrintWriter err() {
        return err;
    }

    boolean hasTerminal() {
        return terminal;
    }

    /** Whether a person types the input and sees the output. */
    boolean hasKeyboard() {
        Console console = in.equals(System.in) ? System.console() : null;
        return console != null && console.isTerminal();
    }

    /** Writes a line of results. */
    void print(String line) throws IOException {
        out.append(TerminalText.lines(line)).append('\n').flush();
    }

    /** Writes a message. */
    void say(String message) {
        err.println(TerminalText.lines(message));
    }
}
