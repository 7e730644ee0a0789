package org.lamina.mdx.scalar;

import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;

/**
 * Equal payments at a fixed rate of interest for each period. Money paid out is negative, and the present value, the
 * payments and the future value balance.
 *
 * @param due whether a payment is made at the start of its period
 */
record Annuity(double rate, boolean due) {
    private static final int MOST_STEPS = 100;
    private static final double TOLERANCE = 1e-12;
    private static final double FIRST_STEP = 1e-4;

    double futureValue(double periods, double payment, double present) {
        return -(present * growth(periods) + payment * accrual(periods));
    }

    double presentValue(double periods, double payment, double future) {
        return -(future + payment * accrual(periods)) / growth(periods);
    }

    double payment(double periods, double present, double future) {
        return -(future + present * growth(periods)) / accrual(periods);
    }

    double periods(double payment, double present, double future) {
        if (rate == 0) {
            return -(present + future) / payment;
        }
        double perpetuity = payment * timing() / rate;
        return Math.log((perpetuity - future) / (perpetuity + present)) / Math.log1p(rate);
    }

    /** The interest in the payment of one period, counted from 1. */
    double interest(double period, double periods, double present, double future) {
        if (due && period == 1) {
            return 0;
        }
        return futureValue(period - 1, payment(periods, present, future), present) * rate / timing();
    }

    /** The rate that balances the amounts, found by the secant method from this annuity's rate. */
    OptionalDouble solveRate(double periods, double payment, double present, double future) {
        DoubleUnaryOperator imbalance =
                tried -> new Annuity(tried, due).presentValue(periods, payment, future) - present;
        double previous = rate;
        double current = rate + FIRST_STEP;
        for (int step = 0; step < MOST_STEPS && Double.isFinite(current); step++) {
            double now = imbalance.applyAsDouble(current);
            double change = now == 0 ? 0 : now * (current - previous) / (now - imbalance.applyAsDouble(previous));
            if (Math.abs(change) < TOLERANCE && Math.abs(current - previous) < FIRST_STEP * 2) {
                return OptionalDouble.of(current - change);
            }
            previous = current;
            // A step may overshoot to where (1 + rate) ^ periods is huge or undefined.
            current = Math.max(current - change, current - (1 + current) / Math.max(periods, 2));
        }
        return OptionalDouble.empty();
    }

    private double growth(double periods) {
        return Math.pow(1 + rate, periods);
    }

    /** What payments of 1 have grown to after the periods. */
    private double accrual(double periods) {
        return rate == 0 ? periods : timing() * Math.expm1(periods * Math.log1p(rate)) / rate;
    }

    private double timing() {
        return due ? 1 + rate : 1;
    }
}
