package org.lamina.mdx.scalar;

import static org.lamina.mdx.scalar.ScalarType.INTEGER;
import static org.lamina.mdx.scalar.ScalarType.TEXT;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.lamina.model.type.Values;

/** Text. Positions count from 1, in UTF-16 units as in Visual Basic. */
final class TextFunctions {
    /** The longest text that a function may build. */
    private static final int MAX_LENGTH = 1_000_000;

    private static final int ANY = Integer.MAX_VALUE;
    private static final int BYTE = 0xFF;

    /** The value of a compare argument that makes letter case not matter. */
    private static final int TEXT_COMPARE = 1;

    private TextFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(INTEGER, "Asc", List.of(TEXT), "The code of the first character.", call ->
                        (long) firstCharacter(call, 0)),
                ScalarFunction.of(
                        INTEGER, "AscB", List.of(TEXT), "The low byte of the code of the first character.", call ->
                                (long) (firstCharacter(call, 0) & BYTE)),
                ScalarFunction.of(INTEGER, "AscW", List.of(TEXT), "The code of the first character.", call ->
                        (long) firstCharacter(call, 0)),
                ScalarFunction.of(
                        TEXT,
                        "Chr",
                        List.of(INTEGER),
                        "The character with a code.",
                        call -> Character.toString(code(call))),
                ScalarFunction.of(
                        TEXT,
                        "ChrB",
                        List.of(INTEGER),
                        "The character with the low byte of a code.",
                        call -> Character.toString(code(call) & BYTE)),
                ScalarFunction.of(
                        TEXT,
                        "ChrW",
                        List.of(INTEGER),
                        "The character with a code.",
                        call -> Character.toString(code(call))),
                ScalarFunction.of(
                        INTEGER,
                        "InStr",
                        List.of(TEXT, TEXT),
                        "Where the second text first occurs in the first, or 0.",
                        call -> find(call.text(0), call.text(1), 1, !call.heedsCase())),
                ScalarFunction.of(
                                INTEGER,
                                "InStr",
                                List.of(INTEGER, TEXT, TEXT, INTEGER),
                                "Where the second text first occurs in the first from a position on, or 0. A last argument of 1 ignores letter case.",
                                call -> find(
                                        call.text(1),
                                        call.text(2),
                                        call.integer(0, 1, ANY),
                                        call.count() > 3 ? ignoresCase(call, 3) : !call.heedsCase()))
                        .requiring(3),
                ScalarFunction.of(
                                INTEGER,
                                "InStrRev",
                                List.of(TEXT, TEXT, INTEGER, INTEGER),
                                "Where the second text last starts in the first, up to a position, or 0.",
                                TextFunctions::findLast)
                        .requiring(2),
                unary("LCase", "Text in lower case.", text -> text.toLowerCase(Locale.ROOT)),
                ScalarFunction.of(
                        TEXT,
                        "Left",
                        List.of(TEXT, INTEGER),
                        "The first characters of text.",
                        call -> part(call.text(0), 0, call.integer(1, 0, ANY))),
                ScalarFunction.of(
                                INTEGER,
                                "Len",
                                List.of(TEXT),
                                "The length of text.",
                                call -> call.hasNull() ? 0L : call.text(0).length())
                        .seeingNull(),
                unary("LTrim", "Text without the space at its start.", String::stripLeading),
                ScalarFunction.of(
                                TEXT,
                                "Mid",
                                List.of(TEXT, INTEGER, INTEGER),
                                "The characters of text from a position on, up to a count.",
                                call -> part(call.text(0), call.integer(1, 1, ANY) - 1, call.integer(2, 0, ANY, ANY)))
                        .requiring(2),
                ScalarFunction.of(
                                TEXT,
                                "Replace",
                                List.of(TEXT, TEXT, TEXT, INTEGER, INTEGER, INTEGER),
                                "Text with one part replaced by another, from a position on and up to a count of times.",
                                TextFunctions::replace)
                        .requiring(3),
                ScalarFunction.of(
                        TEXT,
                        "Right",
                        List.of(TEXT, INTEGER),
                        "The last characters of text.",
                        call -> part(call.text(0), Math.max(0, call.text(0).length() - call.integer(1, 0, ANY)), ANY)),
                unary("RTrim", "Text without the space at its end.", String::stripTrailing),
                ScalarFunction.of(
                        TEXT,
                        "Space",
                        List.of(INTEGER),
                        "A number of spaces.",
                        call -> " ".repeat(call.integer(0, 0, MAX_LENGTH))),
                ScalarFunction.of(
                                INTEGER,
                                "StrComp",
                                List.of(TEXT, TEXT, INTEGER),
                                "-1, 0 or 1, as the first text sorts before, with or after the second.",
                                TextFunctions::compare)
                        .requiring(2),
                ScalarFunction.of(
                        TEXT,
                        "String",
                        List.of(INTEGER, TEXT),
                        "The first character of text, a number of times.",
                        call -> Character.toString(firstCharacter(call, 1)).repeat(call.integer(0, 0, MAX_LENGTH))),
                unary(
                        "StrReverse",
                        "Text backwards.",
                        text -> new StringBuilder(text).reverse().toString()),
                unary("Trim", "Text without the space at its ends.", String::strip),
                unary("UCase", "Text in upper case.", text -> text.toUpperCase(Locale.ROOT)));
    }

    private static ScalarFunction unary(String name, String description, UnaryOperator<String> operator) {
        return ScalarFunction.of(TEXT, name, List.of(TEXT), description, call -> operator.apply(call.text(0)));
    }

    private static int firstCharacter(Arguments call, int index) {
        return call.text(index).codePoints().findFirst().orElseThrow(() -> call.invalid("the text is empty"));
    }

    private static int code(Arguments call) {
        return call.integer(0, 0, Character.MAX_CODE_POINT);
    }

    private static boolean ignoresCase(Arguments call, int index) {
        return call.integer(index, -1, 2, 0) == TEXT_COMPARE;
    }

    private static String part(String text, int from, int count) {
        int start = Math.min(from, text.length());
        return text.substring(start, start + Math.min(count, text.length() - start));
    }

    /** Of the same length as the text, so that positions carry over. */
    private static String comparable(String text, boolean ignoreCase) {
        if (!ignoreCase) {
            return text;
        }
        StringBuilder folded = new StringBuilder();
        text.codePoints()
                .forEach(character -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(character))));
        return folded.toString();
    }

    private static long find(String text, String sought, int start, boolean ignoreCase) {
        return start > text.length() + 1
                ? 0
                : comparable(text, ignoreCase).indexOf(comparable(sought, ignoreCase), start - 1) + 1L;
    }

    private static long findLast(Arguments call) {
        int start = call.integer(2, -1, ANY, -1);
        if (start == 0) {
            throw call.invalid("the position must be -1, or 1 or more");
        }
        boolean ignoreCase = ignoresCase(call, 3);
        return comparable(call.text(0), ignoreCase)
                        .lastIndexOf(comparable(call.text(1), ignoreCase), start < 0 ? ANY : start - 1)
                + 1L;
    }

    private static long compare(Arguments call) {
        boolean ignoreCase = ignoresCase(call, 2);
        return Integer.signum(
                Values.compare(comparable(call.text(0), ignoreCase), comparable(call.text(1), ignoreCase)));
    }

    private static String replace(Arguments call) {
        String text = call.text(0);
        String searched = comparable(text, ignoresCase(call, 5));
        String sought = comparable(call.text(1), ignoresCase(call, 5));
        int timesLeft = call.integer(4, -1, ANY, -1);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        int found = sought.isEmpty() ? -1 : searched.indexOf(sought, call.integer(3, 1, ANY, 1) - 1);
        for (; found >= 0 && timesLeft != 0; timesLeft--) {
            result.append(text, copied, found).append(call.text(2));
            if (result.length() > MAX_LENGTH) {
                throw call.invalid("its result is longer than " + MAX_LENGTH + " characters");
            }
            copied = found + sought.length();
            found = searched.indexOf(sought, copied);
        }
        return result.append(text, copied, text.length()).toString();
    }
}
