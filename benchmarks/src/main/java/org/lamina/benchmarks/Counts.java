package org.lamina.benchmarks;

import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Checks on the numbers that options give. */
final class Counts {
    private Counts() {}

    static void requireBetween(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    option + " must be from " + least + " to " + most + ", not " + value + ".");
        }
    }
}
