package org.lamina.sql.parse;

/** Splits a statement into words, constants and symbols: enough to recognise it again, far short of parsing it. */
final class Tokens {
    enum Type {
        WORD,
        NUMBER,
        TEXT,
        /** A quoted name, or one character of punctuation. */
        OTHER,
        END
    }

    private final String sql;
    private int start;
    private int end;

    Tokens(String sql) {
        this.sql = sql;
    }

    Type next() {
        skipBlanks();
        start = end;
        if (end == sql.length()) {
            return Type.END;
        }
        char first = sql.charAt(end++);
        if (first == '\'' || first == '"') {
            return skipQuoted(first) && first == '\'' ? Type.TEXT : Type.OTHER;
        }
        if (!isWordPart(first)) {
            return Type.OTHER;
        }
        boolean digits = isDigit(first);
        boolean fraction = false;
        for (; end < sql.length(); end++) {
            char each = sql.charAt(end);
            if (digits && !fraction && each == '.') {
                fraction = true;
            } else if (isWordPart(each)) {
                digits &= isDigit(each);
            } else {
                break;
            }
        }
        return digits ? Type.NUMBER : Type.WORD;
    }

    /** The next token, without moving to it. */
    String peek() {
        Tokens ahead = new Tokens(sql);
        ahead.end = end;
        ahead.next();
        return ahead.text();
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    String text() {
        return sql.substring(start, end);
    }

    private void skipBlanks() {
        while (end < sql.length()) {
            if (Character.isWhitespace(sql.charAt(end))) {
                end++;
            } else if (sql.startsWith("--", end)) {
                while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
                    end++;
                }
            } else if (sql.startsWith("/*", end)) {
                int close = sql.indexOf("*/", end + 2);
                end = close < 0 ? sql.length() : close + 2;
            } else {
                return;
            }
        }
    }

    /** Returns whether the quote was closed. */
    private boolean skipQuoted(char quote) {
        for (int close = sql.indexOf(quote, end); close >= 0; close = sql.indexOf(quote, end + 1)) {
            end = close + 1;
            if (end == sql.length() || sql.charAt(end) != quote) {
                return true;
            }
        }
        end = sql.length();
        return false;
    }

    private static boolean isWordPart(char each) {
        return Character.isLetterOrDigit(each) || each == '_' || each == '$';
    }

    private static boolean isDigit(char each) {
        return each >= '0' && each <= '9';
    }
}
