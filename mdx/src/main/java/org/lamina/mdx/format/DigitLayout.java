package org.lamina.mdx.format;

import java.util.ArrayList;
import java.util.List;

/** What the symbols of a number's section ask for. */
final class DigitLayout {
    enum Kind {
        LITERAL,
        /** Before the point. The index counts these from the left. */
        WHOLE_DIGIT,
        POINT,
        /** The index counts these from the point. */
        FRACTION_DIGIT,
        /** The text is the letter and its sign, and the index is the least number of digits. */
        EXPONENT
    }

    record Part(Kind kind, int index, String text) {}

    private static final int THOUSAND = 3;

    final List<Part> parts = new ArrayList<>();
    int wholePlaces;
    int requiredWholePlaces;
    int fractionPlaces;
    int requiredFractionPlaces;
    /** The power of ten that percent signs and trailing commas multiply by. */
    int shift;

    boolean scientific;

    /** For each comma among the whole digits, how many digits stand to its left. */
    private final List<Integer> commas = new ArrayList<>();

    private boolean afterPoint;

    DigitLayout(Section section) {
        boolean hasDigits = section.hasDigits();
        int index = 0;
        while (index < section.length()) {
            index += hasDigits ? read(section, index) : addLiteral(section.character(index));
        }
    }

    /** Whether a thousands separator follows the digit that has this many digits after it. */
    boolean separatesAt(int digitsAfter) {
        if (commas.isEmpty() || digitsAfter == 0) {
            return false;
        }
        int count = commas.size();
        if (count == 1) {
            return digitsAfter % THOUSAND == 0;
        }
        // Two commas spell out uneven groups, as in the Indian #,##,##0.
        int last = wholePlaces - commas.get(count - 1);
        int others = commas.get(count - 1) - commas.get(count - 2);
        return digitsAfter >= last && (digitsAfter - last) % others == 0;
    }

    /** Returns how many characters it read. */
    private int read(Section section, int index) {
        char symbol = section.symbol(index);
        if (section.isDigit(index) && !scientific) {
            return addDigit(symbol == '0');
        }
        if (symbol == '.' && !afterPoint && !scientific && (hasPlaces() || section.isDigit(index + 1))) {
            afterPoint = true;
            parts.add(new Part(Kind.POINT, 0, "."));
            return 1;
        }
        if (symbol == ',' && index > 0 && section.isDigit(index - 1)) {
            return readCommas(section, index);
        }
        if (hasPlaces() && !scientific && (section.hasAt(index, "e+") || section.hasAt(index, "e-"))) {
            return readExponent(section, index);
        }
        shift += symbol == '%' ? 2 : 0;
        return addLiteral(symbol == '¤' ? '$' : section.character(index));
    }

    private boolean hasPlaces() {
        return wholePlaces + fractionPlaces > 0;
    }

    private int addDigit(boolean required) {
        if (afterPoint) {
            parts.add(new Part(Kind.FRACTION_DIGIT, fractionPlaces++, ""));
            requiredFractionPlaces = required ? fractionPlaces : requiredFractionPlaces;
        } else {
            parts.add(new Part(Kind.WHOLE_DIGIT, wholePlaces++, ""));
            requiredWholePlaces += required || requiredWholePlaces > 0 ? 1 : 0;
        }
        return 1;
    }

    private int readCommas(Section section, int start) {
        int end = start;
        while (section.symbol(end) == ',') {
            end++;
        }
        if (!section.isDigit(end)) {
            shift -= THOUSAND * (end - start);
        } else if (!afterPoint) {
            commas.add(wholePlaces);
        }
        return end - start;
    }

    private int readExponent(Section section, int start) {
        int end = start + 2;
        int zeros = 0;
        for (; section.isDigit(end); end++) {
            zeros += section.symbol(end) == '0' ? 1 : 0;
        }
        scientific = true;
        parts.add(new Part(Kind.EXPONENT, zeros, section.characters(start, start + 2)));
        return end - start;
    }

    private int addLiteral(char character) {
        parts.add(new Part(Kind.LITERAL, 0, String.valueOf(character)));
        return 1;
    }
}
