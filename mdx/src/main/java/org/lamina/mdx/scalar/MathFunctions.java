package org.lamina.mdx.scalar;

import static org.lamina.mdx.scalar.ScalarType.INTEGER;
import static org.lamina.mdx.scalar.ScalarType.NUMBER;
import static org.lamina.mdx.scalar.ScalarType.VALUE;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.InverseErfc;

/** Arithmetic. Outside its domain a function gives NaN or infinity, as division does. */
final class MathFunctions {
    /** No double has digits further from the point. */
    private static final int MOST_PLACES = 400;

    private MathFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(NUMBER, "Abs", List.of(NUMBER), "A number without its sign.", MathFunctions::abs),
                unary("Acos", "The arc cosine, in radians.", Math::acos),
                unary("Acosh", "The inverse hyperbolic cosine.", x -> Math.log(x + Math.sqrt(x * x - 1))),
                unary("Asin", "The arc sine, in radians.", Math::asin),
                unary(
                        "Asinh",
                        "The inverse hyperbolic sine.",
                        x -> Math.copySign(Math.log(Math.abs(x) + Math.hypot(x, 1)), x)),
                ScalarFunction.of(
                        NUMBER,
                        "Atan2",
                        List.of(NUMBER, NUMBER),
                        "The angle of the point (y, x), in radians.",
                        call -> Math.atan2(call.number(0), call.number(1))),
                unary("Atanh", "The inverse hyperbolic tangent.", x -> (Math.log1p(x) - Math.log1p(-x)) / 2),
                unary("Atn", "The arc tangent, in radians.", Math::atan),
                unary("Cos", "The cosine of an angle in radians.", Math::cos),
                unary("Cosh", "The hyperbolic cosine.", Math::cosh),
                unary("Degrees", "An angle in radians, as degrees.", Math::toDegrees),
                unary("Exp", "e to the power of a number.", Math::exp),
                ScalarFunction.of(
                        INTEGER,
                        "Fix",
                        List.of(VALUE),
                        "A number rounded towards zero.",
                        call -> rounded(call, 0, RoundingMode.DOWN)),
                ScalarFunction.of(
                        INTEGER,
                        "Int",
                        List.of(VALUE),
                        "A number rounded down.",
                        call -> rounded(call, 0, RoundingMode.FLOOR)),
                ScalarFunction.of(
                        NUMBER,
                        "InverseNormal",
                        List.of(NUMBER),
                        "The value below which a standard normal variable falls with the given probability.",
                        MathFunctions::inverseNormal),
                unary("Log", "The natural logarithm.", Math::log),
                unary("Log10", "The logarithm to base 10.", Math::log10),
                ScalarFunction.of(
                        NUMBER,
                        "Mod",
                        List.of(VALUE, VALUE),
                        "The remainder of a division, with the sign of the divisor.",
                        MathFunctions::mod),
                ScalarFunction.of(NUMBER, "Pi", List.of(), "The number pi.", call -> Math.PI),
                ScalarFunction.of(
                        NUMBER,
                        "Power",
                        List.of(NUMBER, NUMBER),
                        "A number to the power of another.",
                        call -> Math.pow(call.number(0), call.number(1))),
                unary("Radians", "An angle in degrees, as radians.", Math::toRadians),
                ScalarFunction.of(
                                NUMBER,
                                "Round",
                                List.of(NUMBER, INTEGER),
                                "A number rounded to some decimal places. A tie goes to the greater neighbour.",
                                MathFunctions::round)
                        .requiring(1),
                ScalarFunction.of(INTEGER, "Sgn", List.of(NUMBER), "The sign of a number: -1, 0 or 1.", call ->
                        (long) Math.signum(call.number(0))),
                unary("Sin", "The sine of an angle in radians.", Math::sin),
                unary("Sinh", "The hyperbolic sine.", Math::sinh),
                unary("Sqr", "The square root.", Math::sqrt),
                unary("SqrtPi", "The square root of a number times pi.", x -> Math.sqrt(x * Math.PI)),
                unary("Tan", "The tangent of an angle in radians.", Math::tan),
                unary("Tanh", "The hyperbolic tangent.", Math::tanh));
    }

    private static ScalarFunction unary(String name, String description, DoubleUnaryOperator operator) {
        return ScalarFunction.of(
                NUMBER, name, List.of(NUMBER), description, call -> operator.applyAsDouble(call.number(0)));
    }

    private static boolean isExact(Object value) {
        return value instanceof BigDecimal || value instanceof Long;
    }

    private static Object abs(Arguments call) {
        if (isExact(call.value(0))) {
            return call.decimal(0).abs();
        }
        return Math.abs(call.number(0));
    }

    private static Object round(Arguments call) {
        int places = call.integer(1, -MOST_PLACES, MOST_PLACES, 0);
        return rounded(call, places, call.number(0) < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP);
    }

    private static Object rounded(Arguments call, int places, RoundingMode mode) {
        if (!Double.isFinite(call.number(0))) {
            return call.number(0);
        }
        BigDecimal number = call.decimal(0);
        BigDecimal rounded = number.setScale(Math.min(places, number.scale()), mode);
        if (isExact(call.value(0))) {
            return rounded;
        }
        return rounded.doubleValue();
    }

    private static Object mod(Arguments call) {
        if (call.number(1) == 0) {
            throw call.invalid("the divisor is zero");
        }
        BigDecimal divisor = call.decimal(1);
        BigDecimal remainder = call.decimal(0).remainder(divisor);
        return (remainder.signum() == -divisor.signum() ? remainder.add(divisor) : remainder).doubleValue();
    }

    private static Object inverseNormal(Arguments call) {
        double probability = call.number(0);
        if (probability < 0 || probability > 1) {
            throw call.invalid("a probability must be from 0 to 1, not " + call.text(0));
        }
        return 0 - Math.sqrt(2) * InverseErfc.value(2 * probability);
    }
}
