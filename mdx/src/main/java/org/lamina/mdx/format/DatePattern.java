package org.lamina.mdx.format;

import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Shows a timestamp by a section such as {@code dd mmm yyyy h:nn AM/PM}. Symbols match in any letter case. */
final class DatePattern {
    private static final List<String> HALVES_OF_DAY = List.of("am/pm", "ampm", "a/p");

    /** A symbol comes before those that it starts with. */
    private static final List<String> SYMBOLS = List.of(
            "am/pm", "ampm", "a/p", "dddddd", "ddddd", "dddd", "ddd", "dd", "d", "ww", "w", "mmmm", "mmm", "mm", "m",
            "q", "yyyy", "yy", "y", "hh", "h", "nn", "n", "ss", "s", "ttttt");

    /** A symbol in lower case and as it was typed; or no symbol, and a literal. */
    private record Token(String symbol, String text) {}

    private final List<Token> tokens = new ArrayList<>();
    private final boolean twelveHours;
    private final boolean onlyFields;

    DatePattern(Section section) {
        boolean strayLetters = false;
        int index = 0;
        while (index < section.length()) {
            int start = index;
            String symbol = SYMBOLS.stream()
                    .filter(candidate -> section.hasAt(start, candidate))
                    .findFirst()
                    .orElse("");
            strayLetters |= symbol.isEmpty() && Character.isLetter(section.symbol(index));
            index += Math.max(1, symbol.length());
            tokens.add(new Token(symbol, section.characters(start, index)));
        }
        readMinutes();
        twelveHours = tokens.stream().anyMatch(token -> HALVES_OF_DAY.contains(token.symbol));
        onlyFields = !strayLetters && tokens.stream().anyMatch(token -> !token.symbol.isEmpty());
    }

    /** Whether the section can only be meant for a date: it has fields, and no other bare letters. */
    boolean hasOnlyFields() {
        return onlyFields;
    }

    String format(LocalDateTime time) {
        StringBuilder text = new StringBuilder();
        for (Token token : tokens) {
            text.append(field(token, time));
        }
        return text.toString();
    }

    /** An m after the hour or before the second is the minute. */
    private void readMinutes() {
        int[] fields = IntStream.range(0, tokens.size())
                .filter(i -> !tokens.get(i).symbol.isEmpty())
                .toArray();
        for (int i = 0; i < fields.length; i++) {
            Token token = tokens.get(fields[i]);
            boolean afterHour = i > 0 && tokens.get(fields[i - 1]).symbol.startsWith("h");
            boolean beforeSecond =
                    i + 1 < fields.length && tokens.get(fields[i + 1]).symbol.startsWith("s");
            if ((token.symbol.equals("m") || token.symbol.equals("mm")) && (afterHour || beforeSecond)) {
                tokens.set(fields[i], new Token(token.symbol.replace('m', 'n'), token.text));
            }
        }
    }

    private String field(Token token, LocalDateTime time) {
        int width = token.symbol.length();
        return switch (token.symbol) {
            case "d", "dd" -> number(time.getDayOfMonth(), width);
            case "ddd" -> name(time.getDayOfWeek(), TextStyle.SHORT);
            case "dddd" -> name(time.getDayOfWeek(), TextStyle.FULL);
            case "ddddd" -> time.getMonthValue() + "/" + time.getDayOfMonth() + "/" + number(time.getYear() % 100, 2);
            case "dddddd" ->
                name(time.getMonth(), TextStyle.FULL) + " " + number(time.getDayOfMonth(), 2) + ", " + time.getYear();
            case "w" -> number(time.get(WeekFields.SUNDAY_START.dayOfWeek()), 1);
            case "ww" -> number(time.get(WeekFields.SUNDAY_START.weekOfYear()), 1);
            case "m", "mm" -> number(time.getMonthValue(), width);
            case "mmm" -> name(time.getMonth(), TextStyle.SHORT);
            case "mmmm" -> name(time.getMonth(), TextStyle.FULL);
            case "q" -> number(time.get(IsoFields.QUARTER_OF_YEAR), 1);
            case "y" -> number(time.getDayOfYear(), 1);
            case "yy" -> number(time.getYear() % 100, width);
            case "yyyy" -> number(time.getYear(), width);
            case "h", "hh" -> number(twelveHours ? (time.getHour() + 11) % 12 + 1 : time.getHour(), width);
            case "n", "nn" -> number(time.getMinute(), width);
            case "s", "ss" -> number(time.getSecond(), width);
            case "ttttt" -> time.getHour() + ":" + number(time.getMinute(), 2) + ":" + number(time.getSecond(), 2);
            case "ampm" -> time.getHour() < 12 ? "AM" : "PM";
            case "am/pm", "a/p" ->
                time.getHour() < 12 ? token.text.substring(0, width / 2) : token.text.substring(width / 2 + 1);
            default -> token.text;
        };
    }

    private static String name(DayOfWeek day, TextStyle style) {
        return day.getDisplayName(style, Locale.US);
    }

    private static String name(Month month, TextStyle style) {
        return month.getDisplayName(style, Locale.US);
    }

    private static String number(int value, int width) {
        String digits = Integer.toString(value);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }
}
