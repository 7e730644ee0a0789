package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.NUMBER;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.ScalarExpr;

/** Visual Basic's functions of an array of payments. MDX has no arrays, so they take the cells of a set. */
final class CashFlows {
    private static final double FIRST_GUESS = 0.1;
    private static final double TOLERANCE = 1e-12;
    private static final int MAX_STEPS = 100;

    private CashFlows() {}

    static void define(FunctionTable table) {
        table.function(
                "NPV",
                "number, set",
                NUMBER,
                "The present value, at a rate, of payments at the ends of periods.",
                call -> of(
                        call,
                        1,
                        List.of(call.scalar(0)),
                        (payments, rate) -> worth(payments, rate[0]) / (1 + rate[0])));
        table.function(
                "IRR",
                "set, number?",
                NUMBER,
                "The rate at which payments have a present value of 0, searched from a guess.",
                call -> of(
                        call,
                        0,
                        List.of(call.scalar(1, FIRST_GUESS)),
                        (payments, guess) -> internalRate(call, payments, guess[0])));
        table.function(
                "MIRR",
                "set, number, number",
                NUMBER,
                "The rate of return of payments, with outlays financed at one rate and receipts reinvested at another.",
                call -> of(call, 0, List.of(call.scalar(1), call.scalar(2)), CashFlows::modifiedRate));
    }

    private static ScalarExpr of(Call call, int setArgument, List<ScalarExpr> rates, Statistics.Statistic statistic) {
        ScalarExpr payment =
                call.over(call.set(setArgument), call.evaluation().cells().current());
        return Statistics.statistic(call, setArgument, payment, rates, statistic);
    }

    /** At the time of the first payment. */
    private static double worth(double[] payments, double rate) {
        return IntStream.range(0, payments.length)
                .mapToDouble(period -> payments[period] / Math.pow(1 + rate, period))
                .sum();
    }

    /** By Newton's method. */
    private static double internalRate(Call call, double[] payments, double guess) {
        double[] weighted = IntStream.range(0, payments.length)
                .mapToDouble(period -> period * payments[period])
                .toArray();
        double rate = guess;
        for (int step = 0; step < MAX_STEPS; step++) {
            double change = worth(payments, rate) * (1 + rate) / worth(weighted, rate);
            rate += change;
            if (Math.abs(change) < TOLERANCE) {
                return rate;
            }
        }
        throw call.error("IRR found no rate. The payments must include an outlay and a receipt.");
    }

    private static double modifiedRate(double[] payments, double[] rates) {
        double outlays = worth(
                Arrays.stream(payments).map(payment -> Math.min(0, payment)).toArray(), rates[0]);
        double receipts = worth(
                Arrays.stream(payments).map(payment -> Math.max(0, payment)).toArray(), rates[1]);
        return Math.pow(receipts / -outlays, 1.0 / (payments.length - 1)) * (1 + rates[1]) - 1;
    }
}
