package org.lamina.mdx.format;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** A number for which no format is given: grouped, with up to three decimals. */
final class GeneralNumber implements NumberPattern {
    private static final int DECIMALS = 3;

    /** Below this, a double tells ten-thousandths apart. */
    private static final double PRECISE_ENOUGH = 1e11;

    private static final DigitPattern DIGITS =
            new DigitPattern(Section.split("#,##0.###").get(0));

    @Override
    public String format(Magnitude magnitude) {
        String text = DIGITS.format(breakTie(magnitude));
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

    /** Halfway between two texts, the one nearer to the number's double is chosen, as Mondrian chooses it. */
    private static Magnitude breakTie(Magnitude magnitude) {
        double number = magnitude.approximate();
        double thousandths = number * 1000;
        boolean nearTie = number < PRECISE_ENOUGH && Math.abs(thousandths - Math.floor(thousandths) - 0.5) < 0.05;
        return nearTie ? Magnitude.of(new BigDecimal(number).setScale(DECIMALS, RoundingMode.HALF_EVEN)) : magnitude;
    }
}
