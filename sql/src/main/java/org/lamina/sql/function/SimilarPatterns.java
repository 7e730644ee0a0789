package org.lamina.sql.function;

import java.util.Locale;

/** Translates a pattern of SIMILAR TO for RE2. Calcite's translation is for Java's matcher, whose time has no bound. */
final class SimilarPatterns {
    private static final String CLASSES = "dDsSwW";

    private SimilarPatterns() {}

    static String regex(String pattern, String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new IllegalArgumentException("the escape of SIMILAR TO must be one character");
        }
        StringBuilder regex = new StringBuilder("(?s)");
        // Where the members of an open bracket start in the pattern, or -1 outside brackets.
        int members = -1;
        for (int at = 0; at < pattern.length(); at++) {
            char letter = pattern.charAt(at);
            if (!escape.isEmpty() && pattern.startsWith(escape, at)) {
                at += escape.length();
                if (at == pattern.length()) {
                    throw new IllegalArgumentException("'" + pattern + "' ends with its escape character");
                }
                int next = pattern.codePointAt(at);
                regex.append(escaped(next, escape));
                at += Character.charCount(next) - 1;
            } else if (letter == '\\') {
                regex.append("\\\\");
            } else if (members < 0) {
                members = letter != '[' ? -1 : at + (pattern.startsWith("^", at + 1) ? 2 : 1);
                regex.append(outsideBrackets(letter));
            } else if (pattern.startsWith("[:", at) && pattern.indexOf(":]", at + 2) > 0) {
                int end = pattern.indexOf(":]", at + 2) + 2;
                regex.append(pattern.substring(at, end).toLowerCase(Locale.ROOT));
                at = end - 1;
            } else {
                members = letter == ']' && at > members ? -1 : members;
                regex.append(letter);
            }
        }
        return regex.toString();
    }

    private static String outsideBrackets(char letter) {
        return switch (letter) {
            case '%' -> ".*";
            case '_' -> ".";
            case '(' -> "(?:";
            case '.', '^', '$' -> "\\" + letter;
            default -> String.valueOf(letter);
        };
    }

    private static String escaped(int letter, String escape) {
        if (!Character.isLetterOrDigit(letter) || letter == escape.codePointAt(0)) {
            return "\\x{" + Integer.toHexString(letter) + "}";
        }
        if (CLASSES.indexOf(letter) < 0) {
            throw new IllegalArgumentException("SIMILAR TO has no escape " + escape + Character.toString(letter));
        }
        return "\\" + Character.toString(letter);
    }
}
