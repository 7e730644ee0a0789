package org.lamina.mdx.format;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** One of the parts that semicolons divide a format into, with its quotes and backslashes resolved. */
final class Section {
    /** What {@link #symbol} gives for a character that stands for itself. */
    static final char NO_SYMBOL = '\0';

    private final StringBuilder characters = new StringBuilder();
    private final BitSet quoted = new BitSet();

    private Section() {}

    /** At least one section. */
    static List<Section> split(String format) {
        List<Section> sections = new ArrayList<>(List.of(new Section()));
        boolean inQuotes = false;
        boolean escaped = false;
        for (int i = 0; i < format.length(); i++) {
            char c = format.charAt(i);
            Section current = sections.getLast();
            if (escaped || (inQuotes && c != '"')) {
                current.quoted.set(current.length());
                current.characters.append(c);
                escaped = false;
                continue;
            }
            switch (c) {
                case '"' -> inQuotes = !inQuotes;
                case '\\' -> escaped = true;
                case ';' -> sections.add(new Section());
                default -> current.characters.append(c);
            }
        }
        return sections;
    }

    int length() {
        return characters.length();
    }

    boolean isEmpty() {
        return characters.isEmpty();
    }

    String characters() {
        return characters.toString();
    }

    String characters(int from, int to) {
        return characters.substring(from, to);
    }

    char character(int index) {
        return characters.charAt(index);
    }

    /** The character at an index, unless it is quoted or past the end. */
    char symbol(int index) {
        return index < length() && !quoted.get(index) ? characters.charAt(index) : NO_SYMBOL;
    }

    /** Whether these symbols, given in lower case, start at the index in any case. */
    boolean hasAt(int index, String symbols) {
        return IntStream.range(0, symbols.length())
                .allMatch(i -> Character.toLowerCase(symbol(index + i)) == symbols.charAt(i));
    }

    boolean hasAnyOf(String symbols) {
        return IntStream.range(0, length()).anyMatch(i -> symbols.indexOf(symbol(i)) >= 0);
    }

    boolean hasDigits() {
        return hasAnyOf("0#");
    }

    boolean isDigit(int index) {
        return symbol(index) == '0' || symbol(index) == '#';
    }
}
