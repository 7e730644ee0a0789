package org.lamina.sql.term;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;
import org.lamina.engine.expression.Numbers;
import org.lamina.engine.expression.Scalars;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.file.StoredValues;

/** The engine's operators on single values, none of them NULL. Decimals have 38 digits here, as sums do. */
public final class Operations {
    private Operations() {}

    /** An exact number of either class. */
    public static BigDecimal decimal(Object number) {
        return number instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) number;
    }

    static Function<Object[], Object> of(Term.Builtin call) {
        Operator operator = call.operator();
        DataType type = call.type();
        return switch (operator) {
            case ADD -> arithmetic(type, Math::addExact, BigDecimal::add, Double::sum);
            case SUBTRACT -> arithmetic(type, Math::subtractExact, BigDecimal::subtract, (a, b) -> a - b);
            case MULTIPLY -> arithmetic(type, Math::multiplyExact, BigDecimal::multiply, (a, b) -> a * b);
            case DIVIDE -> dividing(values -> (Double) values[0] / (Double) values[1] + 0.0);
            case REMAINDER -> dividing(arithmetic(type, (a, b) -> a % b, BigDecimal::remainder, (a, b) -> a % b));
            case NEGATE -> arithmetic(type, (a, b) -> Math.negateExact(a), (a, b) -> a.negate(), (a, b) -> -a);
            case ABS -> arithmetic(type, (a, b) -> Math.absExact(a), (a, b) -> a.abs(), (a, b) -> Math.abs(a));
            case NOT -> values -> !(Boolean) values[0];
            case CAST -> cast(call.operands().get(0).type(), type);
            case HOUR -> values -> (long) ((LocalDateTime) values[0]).getHour();
            case MINUTE -> values -> (long) ((LocalDateTime) values[0]).getMinute();
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> comparison(call);
            default ->
                call.operands().get(0).type().kind() == Kind.DATE
                        ? datePart(operator, type)
                        : withoutNegativeZero(Scalars.function(operator, type));
        };
    }

    private static Function<Object[], Object> arithmetic(
            DataType type, LongBinaryOperator whole, BinaryOperator<BigDecimal> exact, DoubleBinaryOperator floating) {
        if (type.isWhole()) {
            return values -> whole.applyAsLong((Long) values[0], (Long) values[values.length - 1]);
        }
        return type.isExact()
                ? values -> Scalars.exact(exact.apply(decimal(values[0]), decimal(values[values.length - 1])), type)
                : values -> floating.applyAsDouble((Double) values[0], (Double) values[values.length - 1]) + 0.0;
    }

    private static Function<Object[], Object> dividing(Function<Object[], Object> division) {
        return values -> {
            if (((Number) values[1]).doubleValue() == 0) {
                throw new ArithmeticException("division by zero");
            }
            return division.apply(values);
        };
    }

    private static Function<Object[], Object> comparison(Term.Builtin call) {
        Function<Object[], Object> compare = Scalars.function(call.operator(), call.type());
        return call.operands().stream().anyMatch(side -> side.type().kind() == Kind.DECIMAL)
                ? values -> compare.apply(new Object[] {decimal(values[0]), decimal(values[1])})
                : compare;
    }

    private static Function<Object[], Object> datePart(Operator part, DataType type) {
        ToLongFunction<LocalDate> ofDate = Numbers.datePart(part);
        return values -> requireNonNull(StoredValues.decode(ofDate.applyAsLong((LocalDate) values[0]), type));
    }

    private static Function<Object[], Object> cast(DataType source, DataType target) {
        if (source.isText() || target.isText() || source.kind() == Kind.DOUBLE) {
            return withoutNegativeZero(Scalars.function(Operator.CAST, target));
        }
        return switch (target.kind()) {
            case DATE -> values -> ((LocalDateTime) values[0]).toLocalDate();
            case TIMESTAMP -> values -> ((LocalDate) values[0]).atStartOfDay();
            case DOUBLE -> values -> ((Number) values[0]).doubleValue();
            default ->
                values -> values[0] instanceof Boolean truth
                        ? Long.valueOf(truth ? 1 : 0)
                        : Scalars.exact(decimal(values[0]), target);
        };
    }

    private static Function<Object[], Object> withoutNegativeZero(Function<Object[], Object> function) {
        return function.andThen(value -> value instanceof Double number ? (Object) (number + 0.0) : value);
    }
}
