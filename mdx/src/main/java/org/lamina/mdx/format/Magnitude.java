package org.lamina.mdx.format;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A finite number without its sign. A double stands for the shortest decimal that reads back as it, so 2.675 rounds up
 * as it does on paper.
 *
 * @param exact null when the number is the double itself
 */
record Magnitude(double approximate, @Nullable BigDecimal exact) {
    /** The powers of ten that a double holds exactly. */
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, 22)
            .mapToDouble(power -> BigDecimal.TEN.pow(power).doubleValue())
            .toArray();

    /** Several times the relative error of scaling a double. */
    private static final double SCALING_ERROR = 1e-15;

    static Magnitude of(double value) {
        return new Magnitude(Math.abs(value), null);
    }

    static Magnitude of(BigDecimal value) {
        return new Magnitude(Math.abs(value.doubleValue()), value.abs());
    }

    BigDecimal decimal() {
        return exact != null ? exact : BigDecimal.valueOf(approximate);
    }

    /** The digits of this number times ten to the power, rounded half up to a whole number; none for zero. */
    String digits(int power) {
        if (power >= 0 && power < POWERS_OF_TEN.length) {
            double scaled = approximate * POWERS_OF_TEN[power];
            // Away from a tie, the double decides the rounding.
            if (Math.abs(scaled - Math.floor(scaled) - 0.5) > scaled * SCALING_ERROR) {
                return scaled < 0.5 ? "" : Long.toString(Math.round(scaled));
            }
        }
        BigDecimal rounded = decimal().scaleByPowerOfTen(power).setScale(0, RoundingMode.HALF_UP);
        return rounded.signum() == 0 ? "" : rounded.toPlainString();
    }
}
