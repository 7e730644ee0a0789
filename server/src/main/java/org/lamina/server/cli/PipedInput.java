package org.lamina.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.ApiException;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;

/** Runs a script from the standard input, each statement as it arrives, and stops at the first that fails. */
final class PipedInput {
    private final Session session;
    private final Shell shell;

    PipedInput(Session session, Shell shell) {
        this.session = session;
        this.shell = shell;
    }

    void run(Script script) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(shell.in(), UTF_8.newDecoder()));
        for (String line = withoutMark(readLine(in)); line != null; line = readLine(in)) {
            for (Script.Entry entry : script.add(line)) {
                if (!run(entry)) {
                    return;
                }
            }
        }
        Optional<Script.Entry> last = script.end();
        if (last.isPresent()) {
            run(last.get());
        }
    }

    private boolean run(Script.Entry entry) throws IOException {
        try {
            return session.run(entry);
        } catch (LaminaException | ApiException e) {
            shell.say("lamina: Stopped at what starts on line " + entry.line() + " of the input.");
            throw e;
        }
    }

    private static @Nullable String withoutMark(@Nullable String first) {
        return first != null && first.startsWith("\uFEFF") ? first.substring(1) : first;
    }

    private static @Nullable String readLine(BufferedReader in) {
        try {
            return in.readLine();
        } catch (CharacterCodingException e) {
            throw RootCommand.wrongCall("The standard input is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw RootCommand.wrongCall("Cannot read the standard input: " + IoFailures.reason(e) + ".");
        }
    }
}
