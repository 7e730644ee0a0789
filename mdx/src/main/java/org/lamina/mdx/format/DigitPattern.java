package org.lamina.mdx.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.lamina.mdx.format.DigitLayout.Kind;
import org.lamina.mdx.format.DigitLayout.Part;

/** Lays a number's digits over the placeholders of a section such as {@code $#,##0.00}. */
final class DigitPattern implements NumberPattern {
    private final DigitLayout layout;
    private final int leastWholeDigits;

    DigitPattern(Section section) {
        layout = new DigitLayout(section);
        leastWholeDigits =
                Math.max(layout.requiredWholePlaces, layout.scientific ? Math.min(layout.wholePlaces, 1) : 0);
    }

    @Override
    public String format(Magnitude magnitude) {
        int exponent = layout.scientific ? exponent(magnitude) : 0;
        String digits = padded(magnitude.digits(layout.shift + layout.fractionPlaces - exponent));
        int point = digits.length() - layout.fractionPlaces;
        int end = digits.length();
        while (end > point + layout.requiredFractionPlaces && digits.charAt(end - 1) == '0') {
            end--;
        }
        StringBuilder text = new StringBuilder();
        for (Part part : layout.parts) {
            switch (part.kind()) {
                case LITERAL -> text.append(part.text());
                case WHOLE_DIGIT -> {
                    // The first placeholder also takes the digits that have none of their own.
                    int own = point - layout.wholePlaces + part.index();
                    appendWhole(text, digits, part.index() == 0 ? 0 : Math.max(own, 0), own + 1, point);
                }
                case POINT -> {
                    appendWhole(text, digits, 0, layout.wholePlaces == 0 ? point : 0, point);
                    text.append('.');
                }
                case FRACTION_DIGIT -> {
                    if (point + part.index() < end) {
                        text.append(digits.charAt(point + part.index()));
                    }
                }
                case EXPONENT -> appendExponent(text, part, exponent);
            }
        }
        return text.toString();
    }

    @Override
    public boolean showsAsZero(Magnitude magnitude) {
        return !layout.scientific
                && layout.wholePlaces + layout.fractionPlaces > 0
                && magnitude.digits(layout.shift + layout.fractionPlaces).isEmpty();
    }

    @Override
    public String infinity() {
        StringBuilder text = new StringBuilder();
        boolean shown = false;
        for (Part part : layout.parts) {
            if (part.kind() == Kind.LITERAL) {
                text.append(part.text());
            } else if (!shown) {
                text.append("Infinity");
                shown = true;
            }
        }
        return text.toString();
    }

    private int exponent(Magnitude magnitude) {
        if (magnitude.decimal().signum() == 0) {
            return 0;
        }
        BigDecimal rounded = magnitude
                .decimal()
                .round(new MathContext(leastWholeDigits + layout.fractionPlaces, RoundingMode.HALF_UP));
        return rounded.precision() - rounded.scale() + layout.shift - leastWholeDigits;
    }

    private String padded(String digits) {
        int missing = leastWholeDigits + layout.fractionPlaces - digits.length();
        return missing > 0 ? "0".repeat(missing) + digits : digits;
    }

    private void appendWhole(StringBuilder text, String digits, int from, int to, int point) {
        for (int i = from; i < to; i++) {
            text.append(digits.charAt(i));
            if (layout.separatesAt(point - i - 1)) {
                text.append(',');
            }
        }
    }

    private static void appendExponent(StringBuilder text, Part part, int exponent) {
        text.append(part.text().charAt(0));
        if (exponent < 0) {
            text.append('-');
        } else if (part.text().endsWith("+")) {
            text.append('+');
        }
        String digits = Integer.toString(Math.abs(exponent));
        text.append("0".repeat(Math.max(0, part.index() - digits.length()))).append(digits);
    }
}
