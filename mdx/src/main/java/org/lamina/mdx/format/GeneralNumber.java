package org.lamina.mdx.format;

/** A number for which no format is given: grouped, with up to three decimals. */
final class GeneralNumber implements NumberPattern {
    private static final DigitPattern DIGITS =
            new DigitPattern(Section.split("#,##0.###").get(0));

    @Override
    public String format(Magnitude magnitude) {
        String text = DIGITS.format(magnitude);
        return text.endsWith(".") ? text.substring(0, text.length() - 1) : text;
    }

    @Override
    public boolean showsAsZero(Magnitude magnitude) {
        return false;
    }

    @Override
    public String infinity() {
        return "∞";
    }
}
