package org.lamina.server.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.lamina.clients.api.Query;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/**
 * Text that is typed or piped in, cut into statements at the semicolons outside quotes and comments. A line that
 * starts with a backslash between statements is a command to the shell.
 */
final class Script {
    /** A statement or a command, and the line of the script on which it starts. */
    record Entry(String text, int line) {
        boolean isCommand() {
            return text.startsWith("\\");
        }
    }

    private final boolean isMdx;
    private final StringBuilder statement = new StringBuilder();
    private int lines;
    private int firstLine;
    /** What ends the quotes or the comment that the text so far has left open, if any. */
    private String closer = "";

    /** In MDX, square brackets quote a name, and two slashes start a comment. */
    Script(String language) {
        this.isMdx = language.equals(Query.MDX);
    }

    /** Takes the next line, and returns what it completes. */
    List<Entry> add(String line) {
        lines++;
        String bare = line.strip();
        if (isBetweenStatements() && bare.matches("(?i)\\\\.*|(exit|quit|help) *;?")) {
            return List.of(new Entry(
                    bare.startsWith("\\") ? bare : "\\" + bare.substring(0, 4).toLowerCase(Locale.ROOT), lines));
        }
        List<Entry> complete = new ArrayList<>();
        String text = line + "\n";
        for (int at = 0; at < text.length(); ) {
            if (closer.isEmpty() && text.charAt(at) == ';') {
                rest().ifPresent(complete::add);
                at++;
            } else {
                int end = step(text, at);
                if (firstLine > 0) {
                    statement.append(text, at, end);
                }
                at = end;
            }
        }
        return List.copyOf(complete);
    }

    boolean isBetweenStatements() {
        return firstLine == 0 && closer.isEmpty();
    }

    /** Ends the script, whose last statement needs no semicolon. */
    Optional<Entry> end() {
        if (closer.equals("*/") && firstLine == 0) {
            throw new LaminaException(ErrorCode.INVALID_QUERY, "The input ends inside a comment. Close it with */.");
        }
        return rest();
    }

    private Optional<Entry> rest() {
        Optional<Entry> entry = firstLine == 0
                ? Optional.empty()
                : Optional.of(new Entry(statement.toString().strip(), firstLine));
        statement.setLength(0);
        firstLine = 0;
        return entry;
    }

    /** Moves over one character, or the pair that opens or closes something. Returns where the next starts. */
    private int step(String text, int at) {
        if (!closer.isEmpty()) {
            if (closer.equals("]") && text.startsWith("]]", at)) {
                return at + 2;
            }
            if (!text.startsWith(closer, at)) {
                return at + 1;
            }
            int end = at + closer.length();
            closer = "";
            return end;
        }
        if (text.startsWith("--", at) || (isMdx && text.startsWith("//", at)) || text.startsWith("/*", at)) {
            closer = text.startsWith("/*", at) ? "*/" : "\n";
            return at + 2;
        }
        char letter = text.charAt(at);
        if (firstLine == 0 && !Character.isWhitespace(letter)) {
            firstLine = lines;
        }
        if (letter == '\'' || letter == '"') {
            closer = String.valueOf(letter);
        } else if (letter == '[' && isMdx) {
            closer = "]";
        }
        return at + 1;
    }
}
