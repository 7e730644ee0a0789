package org.lamina.sql.parse;

import java.util.BitSet;
import java.util.Locale;

/** Tools probe with {@code SELECT 1 WHERE 1 = 0}, and Calcite's grammar has no WHERE without a FROM. */
final class MissingFrom {
    private static final String ONE_ROW = "FROM (VALUES (0)) ";

    private MissingFrom() {}

    static String supply(String sql) {
        StringBuilder text = new StringBuilder(sql);
        // By the depth of brackets, whether a SELECT there has had no FROM yet.
        BitSet lacking = new BitSet();
        int depth = 0;
        for (Tokens tokens = new Tokens(sql); tokens.next() != Tokens.Type.END && depth >= 0; ) {
            switch (tokens.text().toUpperCase(Locale.ROOT)) {
                case "(" -> lacking.clear(++depth);
                case ")" -> depth--;
                case "SELECT" -> lacking.set(depth);
                case "FROM" -> lacking.clear(depth);
                case "WHERE" ->
                    text.insert(tokens.start() + text.length() - sql.length(), lacking.get(depth) ? ONE_ROW : "");
                default -> {}
            }
        }
        return text.toString();
    }
}
