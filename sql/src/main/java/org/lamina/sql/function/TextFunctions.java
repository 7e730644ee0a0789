package org.lamina.sql.function;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.runtime.SqlFunctions;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Functions of text. Lengths and positions count code points. */
final class TextFunctions {
    /** The most characters that a function may blow its text up to. */
    private static final int LONGEST_TEXT = 10_000_000;

    private TextFunctions() {}

    static void addTo(Map<String, Function<Invocation, Term>> table) {
        Map.of(
                        "||", Operator.CONCAT,
                        "UPPER", Operator.UPPER,
                        "LOWER", Operator.LOWER,
                        "CHAR_LENGTH", Operator.LENGTH,
                        "CHARACTER_LENGTH", Operator.LENGTH,
                        "LENGTH", Operator.LENGTH,
                        "LIKE", Operator.LIKE)
                .forEach((name, operator) -> table.put(name, call -> Terms.call(operator, call.all(DataType.TEXT))));
        table.put(
                "ILIKE",
                call -> Terms.call(
                        Operator.LIKE,
                        call.all(DataType.TEXT).stream()
                                .map(text -> Terms.call(Operator.LOWER, text))
                                .toList()));
        table.put("CONCAT", TextFunctions::concatenated);
        table.put("CONCAT_WS", TextFunctions::joined);
        table.put("SUBSTRING", TextFunctions::substring);
        table.put("SUBSTR", TextFunctions::substring);
        table.put("LEFT", call -> left(text(call, 0), kept(call)));
        table.put("RIGHT", call -> right(text(call, 0), kept(call)));
        table.put(
                "CONTAINS",
                call -> call.computed(
                        call.all(DataType.TEXT), values -> ((String) values[0]).contains((String) values[1])));
        table.put(
                "REPEAT",
                call -> call.computed(
                        List.of(text(call, 0), whole(call, 1)),
                        values -> repeated((String) values[0], (Long) values[1])));
        table.put(
                "TRANSLATE3",
                call -> call.computed(
                        call.all(DataType.TEXT),
                        values -> translated((String) values[0], (String) values[1], (String) values[2])));
        table.put("OVERLAY", TextFunctions::overlay);
        Map.of("BTRIM", "BOTH", "LTRIM", "LEADING", "RTRIM", "TRAILING")
                .forEach((name, side) -> table.put(
                        name,
                        call -> trim(call, side, call.count() > 1 ? text(call, 1) : Terms.text(" "), text(call, 0))));
        table.put(
                "STARTS_WITH",
                call -> Terms.call(Operator.EQUAL, left(text(call, 0), length(text(call, 1))), text(call, 1)));
        table.put(
                "ENDS_WITH",
                call -> Terms.call(Operator.EQUAL, right(text(call, 0), length(text(call, 1))), text(call, 1)));
        table.put("TRIM", call -> trim(call, call.word(0), text(call, 1), text(call, 2)));
        table.put("POSITION", TextFunctions::position);
        table.put(
                "REPLACE",
                call -> call.computed(
                        call.all(DataType.TEXT),
                        values -> replace((String) values[0], (String) values[1], (String) values[2])));
        table.put("LPAD", call -> pad(call, true));
        table.put("RPAD", call -> pad(call, false));
        table.put(
                "SPLIT_PART",
                call -> call.computed(
                        List.of(text(call, 0), text(call, 1), whole(call, 2)),
                        values -> part((String) values[0], (String) values[1], (Long) values[2])));
        table.put(
                "REVERSE",
                call -> unary(call, text -> new StringBuilder(text).reverse().toString()));
        table.put("INITCAP", call -> unary(call, TextFunctions::capitalised));
        table.put("MD5", call -> unary(call, SqlFunctions::md5));
        table.put("ASCII", call -> unary(call, text -> text.isEmpty() ? 0L : (long) text.codePointAt(0)));
        table.put(
                "CHR",
                call -> call.computed(
                        call.all(DataType.BIGINT), values -> Character.toString(Math.toIntExact((Long) values[0]))));
    }

    private static Term text(Invocation call, int position) {
        return call.get(position, DataType.TEXT);
    }

    private static Term whole(Invocation call, int position) {
        return call.get(position, DataType.BIGINT);
    }

    private static Term length(Term text) {
        return Terms.call(Operator.LENGTH, text);
    }

    private static Term unary(Invocation call, Function<String, Object> function) {
        return call.computed(call.all(DataType.TEXT), values -> function.apply((String) values[0]));
    }

    private static Term substring(Invocation call) {
        return call.count() == 2
                ? Terms.call(Operator.SUBSTRING, text(call, 0), whole(call, 1))
                : Terms.call(Operator.SUBSTRING, text(call, 0), whole(call, 1), whole(call, 2));
    }

    /** How many characters LEFT or RIGHT keeps. A negative count says how many it drops from the other end. */
    private static Term kept(Invocation call) {
        Term count = whole(call, 1);
        if (Terms.valueOf(count) instanceof Long known && known >= 0) {
            return count;
        }
        Term zero = Terms.whole(0);
        Term rest = Terms.call(Operator.ADD, length(text(call, 0)), count);
        return Terms.call(
                Operator.CASE,
                Terms.call(Operator.GREATER_OR_EQUAL, count, zero),
                count,
                Terms.call(Operator.LESS, rest, zero),
                zero,
                rest);
    }

    private static Term overlay(Invocation call) {
        Term start = whole(call, 2);
        Term replaced = call.count() > 3 ? whole(call, 3) : length(text(call, 1));
        return Terms.call(
                Operator.CONCAT,
                left(text(call, 0), Terms.call(Operator.SUBTRACT, start, Terms.whole(1))),
                text(call, 1),
                Terms.call(Operator.SUBSTRING, text(call, 0), Terms.call(Operator.ADD, start, replaced)));
    }

    private static String repeated(String text, long times) {
        checkLength(LongMath.saturatedMultiply(text.length(), Math.max(0, times)));
        return text.isEmpty() || times <= 0 ? "" : text.repeat((int) times);
    }

    /** A character with no counterpart is dropped. */
    private static String translated(String text, String from, String to) {
        int[] sought = from.codePoints().toArray();
        int[] replacements = to.codePoints().toArray();
        StringBuilder result = new StringBuilder();
        text.codePoints().forEach(letter -> {
            int place = Ints.indexOf(sought, letter);
            if (place < replacements.length) {
                result.appendCodePoint(place < 0 ? letter : replacements[place]);
            }
        });
        return result.toString();
    }

    private static Term left(Term text, Term count) {
        return Terms.call(Operator.SUBSTRING, text, Terms.whole(1), count);
    }

    private static Term right(Term text, Term count) {
        Term skipped = Terms.call(Operator.SUBTRACT, length(text), count);
        return Terms.call(Operator.SUBSTRING, text, Terms.call(Operator.ADD, skipped, Terms.whole(1)), count);
    }

    /** Skips NULLs. */
    private static Term concatenated(Invocation call) {
        List<Term> texts = new ArrayList<>();
        for (int position = 0; position < call.count(); position++) {
            Term text = text(call, position);
            boolean neverNull = call.call().getOperands().get(position) instanceof RexCall inner
                    && inner.getOperator().equals(call.call().getOperator());
            texts.add(neverNull ? text : LogicFunctions.coalesce(List.of(text, Terms.text(""))));
        }
        return Terms.call(Operator.CONCAT, texts);
    }

    private static Term joined(Invocation call) {
        Term.Body join = values -> values[0] instanceof String separator
                ? Joiner.on(separator).skipNulls().join(Arrays.asList(values).subList(1, values.length))
                : null;
        return Terms.folded(new Term.Computed(call.name(), join, call.all(DataType.TEXT), DataType.TEXT));
    }

    private static Term trim(Invocation call, String side, Term letters, Term whole) {
        if (side.equals("BOTH") && letters.equals(Terms.text(" "))) {
            return Terms.call(Operator.TRIM, whole);
        }
        return call.computed(List.of(letters, whole), values -> {
            String trimmed = (String) values[0];
            int[] text = ((String) values[1]).codePoints().toArray();
            int from = 0;
            int to = text.length;
            while (!side.equals("TRAILING") && from < to && trimmed.indexOf(text[from]) >= 0) {
                from++;
            }
            while (!side.equals("LEADING") && from < to && trimmed.indexOf(text[to - 1]) >= 0) {
                to--;
            }
            return new String(text, from, to - from);
        });
    }

    private static Term position(Invocation call) {
        return call.computed(
                List.of(text(call, 0), text(call, 1), call.count() > 2 ? whole(call, 2) : Terms.whole(1)), values -> {
                    String text = (String) values[1];
                    long skipped = (Long) values[2] - 1;
                    if (skipped < 0) {
                        throw new IllegalArgumentException("the first position is 1");
                    }
                    int found = skipped > text.codePointCount(0, text.length())
                            ? -1
                            : text.indexOf((String) values[0], text.offsetByCodePoints(0, (int) skipped));
                    return found < 0 ? 0L : text.codePointCount(0, found) + 1L;
                });
    }

    private static String replace(String text, String sought, String replacement) {
        if (sought.isEmpty()) {
            return text;
        }
        if (replacement.length() > sought.length()) {
            long found = ((long) text.length() - text.replace(sought, "").length()) / sought.length();
            checkLength(found * (replacement.length() - sought.length()));
        }
        return text.replace(sought, replacement);
    }

    private static Term pad(Invocation call, boolean before) {
        Term filler = call.count() > 2 ? text(call, 2) : Terms.text(" ");
        return call.computed(List.of(text(call, 0), whole(call, 1), filler), values -> {
            int[] text = ((String) values[0]).codePoints().toArray();
            int[] fill = ((String) values[2]).codePoints().toArray();
            int length = checkLength(Math.max(0, (Long) values[1]));
            StringBuilder padding = new StringBuilder();
            for (int i = 0; fill.length > 0 && i < length - text.length; i++) {
                padding.appendCodePoint(fill[i % fill.length]);
            }
            String kept = new String(text, 0, Math.min(length, text.length));
            return before ? padding + kept : kept + padding;
        });
    }

    private static String part(String text, String separator, long number) {
        List<String> parts =
                separator.isEmpty() ? List.of(text) : Splitter.on(separator).splitToList(text);
        long index = number < 0 ? parts.size() + number : number - 1;
        return index >= 0 && index < parts.size() ? parts.get((int) index) : "";
    }

    private static String capitalised(String text) {
        StringBuilder result = new StringBuilder();
        boolean inWord = false;
        for (int letter : text.codePoints().toArray()) {
            result.appendCodePoint(inWord ? Character.toLowerCase(letter) : Character.toTitleCase(letter));
            inWord = Character.isLetterOrDigit(letter);
        }
        return result.toString();
    }

    static int checkLength(long length) {
        if (length > LONGEST_TEXT) {
            throw new IllegalArgumentException("the text would have more than " + LONGEST_TEXT + " characters");
        }
        return (int) length;
    }
}
