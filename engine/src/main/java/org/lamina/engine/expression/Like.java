package org.lamina.engine.expression;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** SQL's LIKE, in time proportional to text times pattern at worst. It keeps the last pattern that it parsed. */
final class Like implements Function<Object[], Object> {
    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    private List<Object> parsedFrom = List.of();
    private int[] pattern = {};

    @Override
    public Object apply(Object[] values) {
        List<Object> patternAndEscape = Arrays.asList(values).subList(1, values.length);
        if (!patternAndEscape.equals(parsedFrom)) {
            pattern = parse((String) values[1], values.length > 2 ? (String) values[2] : "");
            parsedFrom = List.copyOf(patternAndEscape);
        }
        return matches((String) values[0]);
    }

    private static int[] parse(String text, String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new IllegalArgumentException("the escape '" + escape + "' is more than one character");
        }
        IntArrayList parsed = new IntArrayList();
        boolean escaped = false;
        for (int codePoint : text.codePoints().toArray()) {
            if (escaped) {
                parsed.add(codePoint);
                escaped = false;
            } else if (!escape.isEmpty() && codePoint == escape.codePointAt(0)) {
                escaped = true;
            } else {
                parsed.add(codePoint == '%' ? ANY_RUN : codePoint == '_' ? ANY_ONE : codePoint);
            }
        }
        if (escaped) {
            throw new IllegalArgumentException("the pattern '" + text + "' ends in its escape character");
        }
        return parsed.toIntArray();
    }

    private boolean matches(String text) {
        int at = 0;
        int next = 0;
        int afterRun = -1;
        int runEnd = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            if (next < pattern.length && pattern[next] == ANY_RUN) {
                afterRun = ++next;
                runEnd = at;
            } else if (next < pattern.length && (pattern[next] == ANY_ONE || pattern[next] == codePoint)) {
                next++;
                at += Character.charCount(codePoint);
            } else if (afterRun < 0) {
                return false;
            } else {
                runEnd = text.offsetByCodePoints(runEnd, 1);
                at = runEnd;
                next = afterRun;
            }
        }
        while (next < pattern.length && pattern[next] == ANY_RUN) {
            next++;
        }
        return next == pattern.length;
    }
}
