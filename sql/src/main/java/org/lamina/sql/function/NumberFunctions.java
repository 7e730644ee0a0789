package org.lamina.sql.function;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.lamina.engine.expression.Scalars;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.sql.dialect.SqlTypes;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Operations;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Arithmetic and mathematics. */
final class NumberFunctions {
    /** Rounding to more digits than a double has, on either side of the point, changes nothing more. */
    private static final long MOST_DIGITS = 400;

    private NumberFunctions() {}

    static void addTo(Map<String, Function<Invocation, Term>> table) {
        table.put("+", call -> call.count() == 1 ? call.get(0) : additive(call, Operator.ADD));
        table.put(
                "-", call -> call.count() == 1 ? arithmetic(call, Operator.NEGATE) : additive(call, Operator.SUBTRACT));
        table.put("*", call -> arithmetic(call, Operator.MULTIPLY));
        table.put("/", call -> Terms.call(Operator.DIVIDE, call.all(DataType.DOUBLE)));
        table.put("%", call -> arithmetic(call, Operator.REMAINDER));
        table.put("MOD", call -> arithmetic(call, Operator.REMAINDER));
        table.put("ABS", call -> arithmetic(call, Operator.ABS));
        table.put(
                "FLOOR",
                call -> call.count() == 1
                        ? arithmetic(call, Operator.FLOOR)
                        : DateFunctions.truncated(call.word(1), call.get(0)));
        table.put("CEIL", NumberFunctions::ceiling);
        table.put("ROUND", NumberFunctions::round);
        table.put(
                "TRUNCATE",
                call -> call.count() == 1 && call.get(0).type().isWhole()
                        ? call.get(0)
                        : rounded(call, RoundingMode.DOWN));
        table.put("SIGN", call -> sign(call.get(0)));
        table.put("PI", call -> new Term.Constant(Math.PI, DataType.DOUBLE));
        table.put("RAND", NumberFunctions::random);
        table.put("POWER", call -> binary(call, Math::pow));
        table.put("POW", call -> binary(call, Math::pow));
        table.put("ATAN2", call -> binary(call, Math::atan2));
        table.put(
                "LOG",
                call -> call.count() == 1
                        ? unary(call, Math::log10)
                        : binary(call, (base, x) -> Math.log(x) / Math.log(base)));
        Map<String, DoubleUnaryOperator> unary = Map.ofEntries(
                Map.entry("SQRT", Math::sqrt),
                Map.entry("CBRT", Math::cbrt),
                Map.entry("EXP", Math::exp),
                Map.entry("LN", Math::log),
                Map.entry("LOG10", Math::log10),
                Map.entry("LOG2", x -> Math.log(x) / Math.log(2)),
                Map.entry("SIN", Math::sin),
                Map.entry("COS", Math::cos),
                Map.entry("TAN", Math::tan),
                Map.entry("COT", x -> 1 / Math.tan(x)),
                Map.entry("SINH", Math::sinh),
                Map.entry("COSH", Math::cosh),
                Map.entry("TANH", Math::tanh),
                Map.entry("ASIN", Math::asin),
                Map.entry("ACOS", Math::acos),
                Map.entry("ATAN", Math::atan),
                Map.entry("DEGREES", Math::toDegrees),
                Map.entry("RADIANS", Math::toRadians));
        unary.forEach((name, function) -> table.put(name, call -> unary(call, function)));
    }

    private static Term additive(Invocation call, Operator operator) {
        return SqlTypeUtil.isDatetime(call.declaredType(0)) || SqlTypeUtil.isDatetime(call.declaredType(1))
                ? DateFunctions.arithmetic(call, operator == Operator.ADD)
                : arithmetic(call, operator);
    }

    /** A product with more decimal places than a decimal can have is a double. */
    private static Term arithmetic(Invocation call, Operator operator) {
        return Terms.call(operator, call.type().kind() == Kind.DOUBLE ? call.all(DataType.DOUBLE) : call.all());
    }

    private static Term ceiling(Invocation call) {
        if (call.count() > 1) {
            throw Mistakes.unsupported("CEIL of a date");
        }
        return arithmetic(call, Operator.CEILING);
    }

    private static Term round(Invocation call) {
        Term digits = digits(call);
        return digits instanceof Term.Constant constant
                        && constant.value() instanceof Long known
                        && Math.abs(known) <= DataType.MAX_SCALE
                ? Terms.call(Operator.ROUND, call.get(0), digits)
                : rounded(call, RoundingMode.HALF_UP);
    }

    private static Term digits(Invocation call) {
        return call.count() == 1 ? Terms.whole(0) : call.get(1, DataType.BIGINT);
    }

    private static Term rounded(Invocation call, RoundingMode mode) {
        DataType type = call.type().kind() == Kind.DECIMAL
                ? SqlTypes.wideDecimal(call.type().scale())
                : call.type();
        return call.computed(List.of(call.get(0), digits(call)), values -> {
            int digits = (int) Math.clamp((long) values[1], -MOST_DIGITS, MOST_DIGITS);
            if (values[0] instanceof Double number) {
                return Double.isFinite(number)
                        ? BigDecimal.valueOf(number).setScale(digits, mode).doubleValue()
                        : number;
            }
            return Scalars.exact(Operations.decimal(values[0]).setScale(digits, mode), type);
        });
    }

    private static Term sign(Term number) {
        Term zero = Terms.whole(0);
        return Terms.call(
                Operator.CASE,
                Terms.call(Operator.GREATER, number, zero),
                Terms.whole(1),
                Terms.call(Operator.LESS, number, zero),
                Terms.whole(-1),
                Terms.when(Terms.not(Terms.isNull(number)), zero));
    }

    private static Term random(Invocation call) {
        if (call.count() > 0) {
            throw Mistakes.unsupported("RAND with a seed");
        }
        SplittableRandom random = new SplittableRandom();
        return call.computed(List.of(), none -> random.nextDouble());
    }

    private static Term unary(Invocation call, DoubleUnaryOperator function) {
        return binary(call, (x, same) -> function.applyAsDouble(x));
    }

    private static Term binary(Invocation call, DoubleBinaryOperator function) {
        return Terms.computed(call.name(), DataType.DOUBLE, call.all(DataType.DOUBLE), values -> {
            double result = function.applyAsDouble((Double) values[0], (Double) values[values.length - 1]);
            if (!Double.isFinite(result)) {
                throw new ArithmeticException("it has no finite value for " + Arrays.toString(values));
            }
            return result + 0.0;
        });
    }
}
