package org.lamina.benchmarks.ssb;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** The sizes of the tables at one scale factor. */
public record Scale(double factor) {
    public static final LocalDate FIRST_DAY = LocalDate.of(1992, 1, 1);
    public static final LocalDate LAST_ORDER_DAY = LocalDate.of(1998, 8, 2);
    public static final LocalDate LAST_CALENDAR_DAY = LocalDate.of(1998, 12, 31);

    private static final long ORDER_DAYS = ChronoUnit.DAYS.between(FIRST_DAY, LAST_ORDER_DAY) + 1;

    public Scale {
        // Past 300, order keys no longer fit an integer.
        if (!(factor >= 0.001 && factor <= 300)) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST, "The scale factor must be from 0.001 to 300, not " + factor + ".");
        }
    }

    public int customers() {
        return times(30_000);
    }

    public int suppliers() {
        return times(2_000);
    }

    /** 200,000 * floor(1 + log2 factor). That has no meaning below 1, where parts shrink in proportion. */
    public int parts() {
        return factor < 1 ? times(200_000) : 200_000 * (1 + Math.getExponent(factor));
    }

    /** Orders are spread evenly over the days, and go on at the same rate after the last one. */
    long ordersBefore(LocalDate day) {
        return times(1_500_000) * ChronoUnit.DAYS.between(FIRST_DAY, day) / ORDER_DAYS;
    }

    @Override
    public String toString() {
        return BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString();
    }

    private int times(int rows) {
        return (int) Math.round(rows * factor);
    }
}
