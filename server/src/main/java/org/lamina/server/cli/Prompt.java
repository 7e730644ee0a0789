package org.lamina.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.lamina.clients.api.ApiException;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.server.output.TerminalText;
import org.lamina.server.service.Problems;

/** The shell at a terminal: editing, history and completion. A statement that fails does not end it. */
final class Prompt {
    private static final int HISTORY_ENTRIES = 5000;

    private final String language;
    private final Session session;
    private final Completions completions;
    private final Shell shell;

    Prompt(String language, Session session, Completions completions, Shell shell) {
        this.language = language;
        this.session = session;
        this.completions = completions;
        this.shell = shell;
    }

    /** At the process's own terminal. */
    void run() throws IOException {
        try (Terminal terminal =
                TerminalBuilder.builder().encoding(UTF_8).dumb(true).build()) {
            run(terminal);
        }
    }

    void run(Terminal terminal) throws IOException {
        LineReader reader = reader(terminal);
        // While a line is being read, the reader takes the signal for itself.
        terminal.handle(Terminal.Signal.INT, _ -> session.cancel());
        shell.say("End a statement with a semicolon. \\help lists the commands, and \\quit leaves.");
        for (boolean goOn = true; goOn; ) {
            try {
                goOn = run(reader.readLine(language + "> "));
            } catch (UserInterruptException _) {
                // Ctrl-C drops what was typed.
            } catch (EndOfFileException _) {
                goOn = false;
            } catch (LaminaException | ApiException | OutOfMemoryError e) {
                shell.say(Problems.of(e).message());
            }
        }
    }

    private boolean run(String typed) throws IOException {
        Script script = new Script(language);
        for (String line : typed.lines().toList()) {
            for (Script.Entry entry : script.add(line)) {
                if (!session.run(entry)) {
                    return false;
                }
            }
        }
        return true;
    }

    private LineReader reader(Terminal terminal) {
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new Typing(language))
                .completer((_, line, candidates) -> completions.offer(line.line(), line.word()).stream()
                        // A name is data, and must not command the terminal.
                        .filter(name -> name.equals(TerminalText.oneLine(name)))
                        .forEach(name -> candidates.add(new Candidate(name, name, null, null, null, null, false))))
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .variable(LineReader.ERRORS, 0)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "...> ")
                .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES);
        historyFile().ifPresent(file -> builder.variable(LineReader.HISTORY_FILE, file));
        return builder.build();
    }

    /** Statements may hold private values, so only their author may enter the folder. */
    private Optional<Path> historyFile() {
        Optional<Path> state =
                setting("XDG_STATE_HOME").or(() -> setting("HOME").map(home -> home.resolve(".local/state")));
        if (state.isEmpty()) {
            return Optional.empty();
        }
        Path folder = state.get().resolve("lamina");
        try {
            Files.createDirectories(folder);
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
            return Optional.of(folder.resolve(language + "-history"));
        } catch (IOException e) {
            shell.say("The history lasts only for this session. Cannot write to " + folder + ": " + IoFailures.reason(e)
                    + ".");
            return Optional.empty();
        }
    }

    private Optional<Path> setting(String name) {
        return Optional.ofNullable(Strings.emptyToNull(shell.environment().get(name)))
                .map(Path::of);
    }
}
