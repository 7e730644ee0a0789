package org.lamina.sql.function;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.lamina.model.type.DataType;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Regular expressions, by RE2: its time is linear, so no pattern can hold a thread beyond the reach of a timeout. */
final class RegexFunctions {
    private static final int LONGEST_PATTERN = 10_000;
    /** RE2 writes a repeated part out, so nested counts multiply its size. */
    private static final long MOST_REPEATS = 1_000_000;

    private static final Pattern COUNT = Pattern.compile("\\{(?:\\d*,)?(\\d{1,9}),?\\}");

    private RegexFunctions() {}

    static void addTo(Map<String, Function<Invocation, Term>> table) {
        table.put("REGEXP_MATCHES", call -> matching(call, flags(call, 2, "ci"), (matcher, _) -> matcher.find()));
        table.put("POSIX REGEX CASE SENSITIVE", call -> matching(call, "", (matcher, _) -> matcher.find()));
        table.put("POSIX REGEX CASE INSENSITIVE", call -> matching(call, "i", (matcher, _) -> matcher.find()));
        table.put("NEGATED POSIX REGEX CASE SENSITIVE", call -> matching(call, "", (matcher, _) -> !matcher.find()));
        table.put("NEGATED POSIX REGEX CASE INSENSITIVE", call -> matching(call, "i", (matcher, _) -> !matcher.find()));
        table.put("REGEXP_FULL_MATCH", call -> matching(call, flags(call, 2, "ci"), (matcher, _) -> matcher.matches()));
        table.put("SIMILAR TO", RegexFunctions::similar);
        table.put("REGEXP_EXTRACT", call -> matching(call, "", RegexFunctions::extracted));
        table.put("REGEXP_REPLACE", call -> {
            String flags = flags(call, 3, "cig");
            return matching(
                    call,
                    flags,
                    (matcher, values) ->
                            replaced(matcher, (String) values[0], (String) values[2], flags.contains("g")));
        });
    }

    /** As in PostgreSQL, the escape is a backslash unless another is given. */
    private static Term similar(Invocation call) {
        Term regex = Terms.computed(
                "SIMILAR_PATTERN",
                DataType.TEXT,
                List.of(call.get(1, DataType.TEXT), call.count() > 2 ? call.get(2, DataType.TEXT) : Terms.text("\\")),
                values -> SimilarPatterns.regex((String) values[0], (String) values[1]));
        return matching(call, List.of(call.get(0, DataType.TEXT), regex), "", (matcher, _) -> matcher.matches());
    }

    private static String flags(Invocation call, int position, String known) {
        String flags =
                call.count() <= position ? "" : Terms.valueOf(call.get(position)) instanceof String given ? given : "?";
        if (!CharMatcher.anyOf(known).matchesAllOf(flags)) {
            throw new IllegalArgumentException(
                    "The options of " + call.name() + " must be a constant of the letters '" + known + "'");
        }
        return flags;
    }

    /** The function gets a matcher of the second argument on the first, and all the arguments. */
    private static Term matching(Invocation call, String flags, BiFunction<Matcher, Object[], Object> function) {
        List<Term> operands = new ArrayList<>(call.all());
        operands.set(0, call.get(0, DataType.TEXT));
        operands.set(1, call.get(1, DataType.TEXT));
        return matching(call, operands, flags, function);
    }

    private static Term matching(
            Invocation call, List<Term> operands, String flags, BiFunction<Matcher, Object[], Object> function) {
        Map<String, Pattern> last = new HashMap<>();
        return call.computed(operands, values -> {
            if (!last.containsKey((String) values[1])) {
                last.clear();
            }
            Pattern pattern = last.computeIfAbsent(
                    (String) values[1], text -> compile(text, flags.lastIndexOf('i') > flags.lastIndexOf('c')));
            return function.apply(pattern.matcher((String) values[0]), values);
        });
    }

    private static Pattern compile(String pattern, boolean anyCase) {
        if (pattern.length() > LONGEST_PATTERN || size(pattern) > MOST_REPEATS) {
            throw new IllegalArgumentException("the regular expression is too large");
        }
        try {
            return Pattern.compile(pattern, anyCase ? Pattern.CASE_INSENSITIVE : 0);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "'" + pattern + "' is not a regular expression: " + e.getDescription(), e);
        }
    }

    /** At least its size when written out: only a count after a parenthesis can apply to other counts. */
    private static long size(String pattern) {
        long size = pattern.length();
        for (Matcher counts = COUNT.matcher(pattern); counts.find(); ) {
            long count = Math.max(1, Long.parseLong(counts.group(1)));
            size = pattern.startsWith(")", counts.start() - 1)
                    ? LongMath.saturatedMultiply(size, count)
                    : LongMath.saturatedAdd(size, count);
        }
        return size;
    }

    private static Object extracted(Matcher matcher, Object[] values) {
        return matcher.find() ? group(matcher, values.length > 2 ? (Long) values[2] : 0) : "";
    }

    private static String group(Matcher matcher, long number) {
        if (number < 0 || number > matcher.groupCount()) {
            throw new IllegalArgumentException("the regular expression has no group " + number);
        }
        return Strings.nullToEmpty(matcher.group((int) number));
    }

    /** In the replacement, a backslash and a digit stand for a group, and two backslashes for one. */
    private static String replaced(Matcher matcher, String text, String replacement, boolean all) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (boolean wanted = true; wanted && matcher.find(); wanted = all) {
            // An empty match does not count straight after another match, or inside a character.
            int start = matcher.start();
            if (start == matcher.end()
                    && start > 0
                    && (start == copied || Character.isHighSurrogate(text.charAt(start - 1)))) {
                continue;
            }
            result.append(text, copied, start);
            copied = matcher.end();
            for (int at = 0; at < replacement.length(); at++) {
                char letter = replacement.charAt(at);
                char next = letter == '\\' && at + 1 < replacement.length() ? replacement.charAt(at + 1) : ' ';
                boolean isGroup = next >= '0' && next <= '9';
                result.append(isGroup ? group(matcher, next - '0') : String.valueOf(letter));
                at += isGroup || next == '\\' ? 1 : 0;
                TextFunctions.checkLength(result.length());
            }
        }
        return result.append(text, copied, text.length()).toString();
    }
}
