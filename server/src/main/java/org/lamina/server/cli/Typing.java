package org.lamina.server.cli;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.lamina.clients.api.Query;

/** Tells the line editor whether what was typed is complete, and which name the cursor is in. */
record Typing(String language) implements Parser {
    /** Text, which is skipped, or a name, whose last quotes may still be open. */
    private static final Pattern SQL_NAME = Pattern.compile("'[^']*+'?|(?:\"[^\"]*+\"?|[\\p{L}\\p{N}_$])++");

    /** In MDX the parts before a dot belong to the name. */
    private static final Pattern MDX_NAME =
            Pattern.compile("\"[^\"]*+\"?|(?:\\[(?:[^\\]]++|]])*+]?|[\\p{L}\\p{N}_.&])++");

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE) {
            Script script = new Script(language);
            line.lines().forEach(script::add);
            if (!script.isBetweenStatements()) {
                throw new EOFError(-1, cursor, "The statement has no semicolon yet");
            }
        }
        String word = "";
        Matcher names =
                (language.equals(Query.MDX) ? MDX_NAME : SQL_NAME).matcher(line).region(0, cursor);
        while (names.find()) {
            word = names.end() == cursor ? names.group() : "";
        }
        return new Word(line, cursor, word);
    }

    /** A backslash is no escape in either language. */
    @Override
    public boolean isEscapeChar(char letter) {
        return false;
    }

    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
