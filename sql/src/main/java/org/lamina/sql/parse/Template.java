package org.lamina.sql.parse;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement with the constants that its WHERE clauses compare with lifted out as parameters. Reports repeat a statement
 * with other constants, and so compile only once.
 */
record Template(String sql, List<@Nullable Object> values) {
    private static final Set<String> BEFORE_CONSTANT = Set.of("=", "<", ">", "BETWEEN", "AND", "LIKE");
    private static final Set<String> AFTER_WHERE =
            Set.of("SELECT", "GROUP", "HAVING", "WINDOW", "QUALIFY", "ORDER", "LIMIT", "OFFSET", "FETCH", "VALUES");
    private static final int LONGEST_NUMBER = 18;

    /** What one level of parentheses is in the middle of. */
    private enum Place {
        WHERE,
        IN_LIST,
        ELSEWHERE
    }

    static Template of(String sql) {
        StringBuilder lifted = new StringBuilder();
        List<@Nullable Object> values = new ArrayList<>();
        Deque<Place> outer = new ArrayDeque<>();
        Place place = Place.ELSEWHERE;
        Tokens tokens = new Tokens(sql);
        String previous = "";
        int copied = 0;
        for (Tokens.Type type = tokens.next(); type != Tokens.Type.END; type = tokens.next()) {
            int start = tokens.start();
            String word = tokens.text().toUpperCase(Locale.ROOT);
            if (word.equals("?") || hasPrefixedText(sql, type, tokens)) {
                return new Template(sql, List.of());
            }
            Object value = takesConstant(place, previous) ? constant(type, word, tokens) : null;
            if (value != null) {
                lifted.append(sql, copied, start).append('?');
                copied = tokens.end();
                values.add(value);
            } else if (word.equals("(")) {
                outer.push(place);
                place = place == Place.ELSEWHERE ? place : previous.equals("IN") ? Place.IN_LIST : Place.WHERE;
            } else if (word.equals(")") && !outer.isEmpty()) {
                place = outer.pop();
            } else if (word.equals("WHERE") && !previous.equals("(")) {
                place = Place.WHERE;
            } else if (AFTER_WHERE.contains(word)) {
                place = Place.ELSEWHERE;
            }
            previous = word;
        }
        return new Template(lifted.append(sql, copied, sql.length()).toString(), values);
    }

    /** Text such as E'\'' follows other rules of quoting. */
    private static boolean hasPrefixedText(String sql, Tokens.Type type, Tokens tokens) {
        return type == Tokens.Type.WORD && (sql.startsWith("'", tokens.end()) || sql.startsWith("&", tokens.end()));
    }

    private static boolean takesConstant(Place place, String previous) {
        return place == Place.IN_LIST
                ? previous.equals("(") || previous.equals(",")
                : place == Place.WHERE && BEFORE_CONSTANT.contains(previous);
    }

    /** Reads the constant that starts at the current token, if one does. */
    private static @Nullable Object constant(Tokens.Type type, String word, Tokens tokens) {
        if (type == Tokens.Type.TEXT) {
            return unquoted(tokens.text());
        }
        if (type == Tokens.Type.NUMBER && word.length() <= LONGEST_NUMBER) {
            return word.contains(".") ? new BigDecimal(word) : (Object) Long.valueOf(word);
        }
        String date = word.equals("DATE") ? tokens.peek() : "";
        if (date.length() < 2 || !date.startsWith("'") || !date.endsWith("'")) {
            return null;
        }
        try {
            LocalDate value = LocalDate.parse(unquoted(date));
            tokens.next();
            return value;
        } catch (DateTimeParseException leftToTheParser) {
            return null;
        }
    }

    private static String unquoted(String text) {
        return text.substring(1, text.length() - 1).replace("''", "'");
    }
}
