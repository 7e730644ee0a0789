package org.lamina.sql.function;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.lamina.engine.expression.Scalars;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.sql.dialect.Constants;
import org.lamina.sql.dialect.SqlTypes;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.Operations;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Comparisons, which are exact also between text and a number. */
final class Comparisons {
    private Comparisons() {}

    static void addTo(Map<String, Function<Invocation, Term>> table) {
        Map.of(
                        "=", Operator.EQUAL,
                        "<>", Operator.NOT_EQUAL,
                        "!=", Operator.NOT_EQUAL,
                        "<", Operator.LESS,
                        "<=", Operator.LESS_OR_EQUAL,
                        ">", Operator.GREATER,
                        ">=", Operator.GREATER_OR_EQUAL)
                .forEach((name, operator) -> table.put(name, call -> compare(operator, call)));
        table.put("IS NOT DISTINCT FROM", Comparisons::notDistinct);
        table.put("IS DISTINCT FROM", call -> Terms.not(notDistinct(call)));
    }

    private static Term compare(Operator operator, Invocation call) {
        List<RexNode> sides = call.call().getOperands();
        List<Term> left = values(sides.get(0), call);
        List<Term> right = values(sides.get(1), call);
        if (left.size() != right.size()) {
            throw new IllegalArgumentException("Rows that are compared must have the same number of values");
        }
        Term result = compare(operator, left.getLast(), right.getLast());
        for (int field = left.size() - 2; field >= 0; field--) {
            result = compareRows(operator, left.get(field), right.get(field), result);
        }
        return result;
    }

    /** The first fields of two rows decide unless they are equal, and then the comparison of the rest does. */
    private static Term compareRows(Operator operator, Term left, Term right, Term rest) {
        if (operator == Operator.NOT_EQUAL) {
            return Conditions.any(List.of(compare(operator, left, right), rest));
        }
        Term tied = Conditions.all(List.of(compare(Operator.EQUAL, left, right), rest));
        return switch (operator) {
            case LESS, LESS_OR_EQUAL -> Conditions.any(List.of(compare(Operator.LESS, left, right), tied));
            case GREATER, GREATER_OR_EQUAL -> Conditions.any(List.of(compare(Operator.GREATER, left, right), tied));
            default -> tied;
        };
    }

    private static List<Term> values(RexNode side, Invocation call) {
        return Constructors.flattened(side).stream()
                .map(value -> uncoerced(value, call))
                .toList();
    }

    private static Term notDistinct(Invocation call) {
        Term left = uncoerced(call.call().getOperands().get(0), call);
        Term right = uncoerced(call.call().getOperands().get(1), call);
        return Conditions.any(List.of(
                Conditions.all(List.of(Terms.isNull(left), Terms.isNull(right))),
                Conditions.isTrue(compare(Operator.EQUAL, left, right))));
    }

    /** No one type holds every decimal and every text that spells one, so the two are compared as they are. */
    private static Term uncoerced(RexNode side, Invocation call) {
        return side.isA(SqlKind.CAST) && SqlTypes.isTextOrDecimal(side.getType())
                ? uncoerced(((RexCall) side).getOperands().getFirst(), call)
                : call.translation().apply(side);
    }

    private static Term compare(Operator operator, Term left, Term right) {
        if (left.type().isText() == right.type().isText()
                || !(left.type().isExact() || right.type().isExact())) {
            return Terms.call(operator, left, right);
        }
        List<Term> sides = List.of(exactIfConstant(left), exactIfConstant(right));
        if (sides.stream().noneMatch(side -> side.type().isText())) {
            return Terms.call(operator, sides);
        }
        Function<Object[], Object> comparison = Scalars.function(operator, DataType.BOOLEAN);
        return Terms.computed(
                operator.name(),
                DataType.BOOLEAN,
                sides,
                values -> comparison.apply(new Object[] {number(values[0]), number(values[1])}));
    }

    /** A number that a decimal can hold takes the place of its text, for the engine to compare. */
    private static Term exactIfConstant(Term side) {
        if (!(Terms.valueOf(side) instanceof String text)) {
            return side;
        }
        try {
            return Constants.normalised(number(text).stripTrailingZeros()) instanceof BigDecimal exact
                    ? new Term.Constant(exact, Constants.typeOf(exact))
                    : side;
        } catch (IllegalArgumentException | ArithmeticException failsOnlyIfARowNeedsIt) {
            return side;
        }
    }

    private static BigDecimal number(Object value) {
        try {
            return value instanceof String text ? new BigDecimal(text.strip()) : Operations.decimal(value);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + value + "' is not a valid decimal", e);
        }
    }
}
