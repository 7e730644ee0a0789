package org.lamina.mdx.scalar;

import static org.lamina.mdx.scalar.ScalarType.LOGICAL;
import static org.lamina.mdx.scalar.ScalarType.NUMBER;

import java.util.Collections;
import java.util.List;

/** Annuities and depreciation, with the arguments that they have in Excel. */
final class FinancialFunctions {
    private static final List<ScalarType> ANNUITY = List.of(NUMBER, NUMBER, NUMBER, NUMBER, LOGICAL);
    private static final List<ScalarType> ONE_PAYMENT = List.of(NUMBER, NUMBER, NUMBER, NUMBER, NUMBER, LOGICAL);
    private static final double USUAL_GUESS = 0.1;

    private FinancialFunctions() {}

    private interface AnnuityTerm {
        double solve(Annuity annuity, double first, double second, double third);
    }

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                                NUMBER,
                                "DDB",
                                Collections.nCopies(5, NUMBER),
                                "One period's depreciation by declining balance, from cost, salvage, life, period and factor.",
                                FinancialFunctions::decliningBalance)
                        .requiring(4),
                annuity("FV", "The future value, from rate, periods, payment and present value.", Annuity::futureValue),
                ScalarFunction.of(
                                NUMBER,
                                "IPmt",
                                ONE_PAYMENT,
                                "The interest in one payment, from rate, period, periods, present value and future value.",
                                FinancialFunctions::interest)
                        .requiring(4),
                annuity(
                        "NPer",
                        "The number of periods, from rate, payment, present value and future value.",
                        Annuity::periods),
                annuity("Pmt", "The payment, from rate, periods, present value and future value.", Annuity::payment),
                ScalarFunction.of(
                                NUMBER,
                                "PPmt",
                                ONE_PAYMENT,
                                "The principal in one payment, from rate, period, periods, present value and future value.",
                                FinancialFunctions::principal)
                        .requiring(4),
                annuity(
                        "PV",
                        "The present value, from rate, periods, payment and future value.",
                        Annuity::presentValue),
                ScalarFunction.of(
                                NUMBER,
                                "Rate",
                                List.of(NUMBER, NUMBER, NUMBER, NUMBER, LOGICAL, NUMBER),
                                "The rate for each period, from periods, payment, present value and future value.",
                                FinancialFunctions::rate)
                        .requiring(3),
                ScalarFunction.of(
                        NUMBER,
                        "SLN",
                        Collections.nCopies(3, NUMBER),
                        "One period's depreciation by straight line, from cost, salvage and life.",
                        call -> (call.number(0) - call.number(1)) / call.number(2)),
                ScalarFunction.of(
                        NUMBER,
                        "SYD",
                        Collections.nCopies(4, NUMBER),
                        "One period's depreciation by sum of years' digits, from cost, salvage, life and period.",
                        FinancialFunctions::sumOfYears));
    }

    private static ScalarFunction annuity(String name, String description, AnnuityTerm term) {
        ScalarFunction.Body body = call -> term.solve(
                new Annuity(call.number(0), call.flag(4)), call.number(1), call.number(2), call.number(3, 0));
        return ScalarFunction.of(NUMBER, name, ANNUITY, description, body).requiring(3);
    }

    private static double interest(Arguments call) {
        return new Annuity(call.number(0), call.flag(5))
                .interest(period(call, 1, 2), call.number(2), call.number(3), call.number(4, 0));
    }

    private static double principal(Arguments call) {
        return new Annuity(call.number(0), call.flag(5)).payment(call.number(2), call.number(3), call.number(4, 0))
                - interest(call);
    }

    private static double rate(Arguments call) {
        return new Annuity(call.number(5, USUAL_GUESS), call.flag(4))
                .solveRate(call.number(0), call.number(1), call.number(2), call.number(3, 0))
                .orElseThrow(() -> call.invalid("no rate near the guess balances the amounts"));
    }

    private static double decliningBalance(Arguments call) {
        double share = Math.min(1, call.number(4, 2) / call.number(2));
        double worth = call.number(0) * Math.pow(1 - share, period(call, 3, 2) - 1);
        return Math.max(0, Math.min(worth * share, worth - call.number(1)));
    }

    private static double sumOfYears(Arguments call) {
        double life = call.number(2);
        return (call.number(0) - call.number(1)) * (life - period(call, 3, 2) + 1) * 2 / (life * (life + 1));
    }

    private static double period(Arguments call, int index, int periodsIndex) {
        if (call.number(index) < 1 || call.number(index) > call.number(periodsIndex)) {
            throw call.invalid("the period must be from 1 to " + call.text(periodsIndex) + ", not " + call.text(index));
        }
        return call.number(index);
    }
}
