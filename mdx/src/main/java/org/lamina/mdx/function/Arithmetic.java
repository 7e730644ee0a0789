package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.NUMBER;
import static org.lamina.mdx.eval.Category.TEXT;
import static org.lamina.mdx.eval.Category.VALUE;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.Sparsity;
import org.lamina.mdx.syntax.Notation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Operators on numbers and text. */
final class Arithmetic {
    private static final int MAX_TEXT_LENGTH = 16_000_000;

    /** Sets a row of the left operand to the result. */
    private interface Operation {
        void apply(Scalars left, Scalars right, int row);
    }

    private Arithmetic() {}

    static void define(FunctionTable table) {
        table.infix(
                "+",
                "number, number",
                NUMBER,
                "The sum. An empty value counts as 0, unless both are empty.",
                call -> sum(call, Arithmetic::add));
        table.infix("+", "text, text", TEXT, "Joins text.", call -> sum(call, Arithmetic::join));
        table.infix("||", "text, text", TEXT, "Joins text.", call -> sum(call, Arithmetic::join));
        table.infix(
                "-",
                "number, number",
                NUMBER,
                "The difference. An empty value counts as 0, unless both are empty.",
                call -> sum(call, (left, right, row) -> left.add(row, right, row, true)));
        table.infix(
                "*",
                "number, number",
                NUMBER,
                "The product, which is empty if either value is.",
                call -> strict(call, (left, right) -> left * right));
        table.infix("^", "number, number", NUMBER, "A number raised to a power.", call -> strict(call, Math::pow));
        table.infix(
                "/",
                "number, number",
                NUMBER,
                "The quotient, which is empty if the dividend is, and infinite if only the divisor is.",
                Arithmetic::quotient);
        table.define(Notation.PREFIX, "+", "number", NUMBER, "The number itself.", call -> call.scalar(0));
        table.define(Notation.PREFIX, "-", "number", NUMBER, "The negative of a number.", Arithmetic::negative);
        table.function(
                "Divide",
                "number, number, number?",
                NUMBER,
                "The quotient or, where the divisor is 0 or empty, the third value or nothing.",
                Arithmetic::divide);
        table.function("NullValue", "", NUMBER, "The empty value.", call -> ScalarExpr.literal(null));
    }

    static void checkLength(int length) {
        if (length > MAX_TEXT_LENGTH) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED, "A text would be longer than " + MAX_TEXT_LENGTH + " characters.");
        }
    }

    /** Cells may turn out to hold text, which + joins. So the sum of two is only known to be a value. */
    private static ScalarExpr sum(Call call, Operation operation) {
        ScalarExpr sum = binary(call, operation);
        boolean unknown = call.name().equals("+") && call.is(0, VALUE) && call.is(1, VALUE);
        return new ScalarExpr(unknown ? VALUE : sum.category(), sum.reads(), sum.body())
                .withSparsity(Sparsity.anyOf(operands(call)));
    }

    private static void add(Scalars left, Scalars right, int row) {
        if (left.isObject(row)
                && left.value(row) instanceof String
                && (right.isEmpty(row) || right.value(row) instanceof String)) {
            join(left, right, row);
        } else {
            left.add(row, right, row, false);
        }
    }

    private static void join(Scalars left, Scalars right, int row) {
        if (!left.isEmpty(row) || !right.isEmpty(row)) {
            String joined = left.text(row) + right.text(row);
            checkLength(joined.length());
            left.set(row, joined);
        }
    }

    private static ScalarExpr strict(Call call, DoubleBinaryOperator operator) {
        return binary(call, (left, right, row) -> {
                    if (right.isEmpty(row)) {
                        left.set(row, null);
                    } else if (!left.isEmpty(row)) {
                        left.setNumber(row, operator.applyAsDouble(left.number(row), right.number(row)));
                    }
                })
                .withSparsity(Sparsity.allOf(operands(call)));
    }

    private static ScalarExpr quotient(Call call) {
        return binary(call, (left, right, row) -> {
                    if (!left.isEmpty(row)) {
                        left.setNumber(
                                row,
                                right.isEmpty(row) ? Double.POSITIVE_INFINITY : left.number(row) / right.number(row));
                    }
                })
                .withSparsity(Sparsity.anyOf(List.of(call.scalar(0))));
    }

    private static ScalarExpr negative(Call call) {
        ScalarExpr operand = call.scalar(0);
        ScalarExpr negative = call.toScalar(block -> {
            Scalars values = operand.evaluate(block);
            Scalars negated = new Scalars(block.size());
            for (int row = 0; row < block.size(); row++) {
                negated.add(row, values, row, true);
            }
            return negated;
        });
        return operand.isLiteral()
                ? ScalarExpr.literal(negative.literal())
                : negative.withSparsity(Sparsity.anyOf(List.of(operand)));
    }

    private static ScalarExpr divide(Call call) {
        List<ScalarExpr> operands = operands(call);
        ScalarExpr otherwise = call.has(2) ? call.scalar(2) : ScalarExpr.literal(null);
        return call.toScalar(block -> {
                    Scalars values = operands.get(0).evaluate(block);
                    Scalars divisors = operands.get(1).evaluate(block);
                    Scalars alternatives = otherwise.evaluate(block);
                    for (int row = 0; row < block.size(); row++) {
                        if (divisors.number(row) == 0) {
                            values.copy(row, alternatives, row);
                        } else if (!values.isEmpty(row)) {
                            values.setNumber(row, values.number(row) / divisors.number(row));
                        }
                    }
                    return values;
                })
                .withSparsity(Sparsity.present(probe -> probe.present(operands.get(0))
                        .and(probe.present(operands.get(1)))
                        .or(probe.present(otherwise))));
    }

    private static ScalarExpr binary(Call call, Operation operation) {
        List<ScalarExpr> operands = operands(call);
        return call.toScalar(block -> {
            Scalars left = operands.get(0).evaluate(block);
            Scalars right = operands.get(1).evaluate(block);
            for (int row = 0; row < block.size(); row++) {
                operation.apply(left, right, row);
            }
            return left;
        });
    }

    private static List<ScalarExpr> operands(Call call) {
        return List.of(call.scalar(0), call.scalar(1));
    }
}
