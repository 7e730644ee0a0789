package org.lamina.mdx.format;

import java.util.Locale;
import java.util.stream.IntStream;

/** Shows text by a section such as {@code >@@@-@@@}. */
final class TextPattern {
    private static final String PLACEHOLDERS = "@&";
    private static final String SWITCHES = "<>!";

    private final Section section;
    private final int places;
    private final boolean upperCase;
    private final boolean lowerCase;
    private final boolean fillsFromLeft;

    TextPattern(Section section) {
        this.section = section;
        places = (int)
                IntStream.range(0, section.length()).filter(this::isPlaceholder).count();
        upperCase = section.hasAnyOf(">");
        lowerCase = section.hasAnyOf("<");
        fillsFromLeft = section.hasAnyOf("!");
    }

    static boolean describes(Section section) {
        return section.hasAnyOf(PLACEHOLDERS + SWITCHES);
    }

    String format(String value) {
        String cased = upperCase ? value.toUpperCase(Locale.ROOT) : lowerCase ? value.toLowerCase(Locale.ROOT) : value;
        int[] characters = cased.codePoints().toArray();
        StringBuilder text = new StringBuilder(places == 0 ? cased : "");
        int next = fillsFromLeft ? 0 : Math.min(0, characters.length - places);
        int placesLeft = places;
        for (int i = 0; i < section.length(); i++) {
            if (isPlaceholder(i)) {
                // The last placeholder also takes the characters that have none of their own.
                int end = --placesLeft == 0 ? Math.max(characters.length, next + 1) : next + 1;
                for (; next < end; next++) {
                    if (next >= 0 && next < characters.length) {
                        text.appendCodePoint(characters[next]);
                    } else if (section.symbol(i) == '@') {
                        text.append(' ');
                    }
                }
            } else if (SWITCHES.indexOf(section.symbol(i)) < 0) {
                text.append(section.character(i));
            }
        }
        return text.toString();
    }

    private boolean isPlaceholder(int index) {
        return PLACEHOLDERS.indexOf(section.symbol(index)) >= 0;
    }
}
