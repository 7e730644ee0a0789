package org.lamina.model.expression;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lamina.model.expression.Expression.Call;
import org.lamina.model.expression.Expression.Literal;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/**
 * Builds expressions: works out each call's type and casts its arguments to match. Arguments that do not fit raise
 * {@link IllegalArgumentException}, with a message for the user.
 */
public final class Expressions {
    public static final Expression TRUE = new Literal(true, DataType.BOOLEAN);
    public static final Expression FALSE = new Literal(false, DataType.BOOLEAN);

    private Expressions() {}

    /** A constant whose type follows from its class. */
    public static Expression literal(Object value) {
        if (value instanceof Integer whole) {
            return literal(whole.longValue());
        }
        if (value instanceof BigDecimal decimal) {
            BigDecimal plain = decimal.setScale(Math.max(0, decimal.scale()), RoundingMode.UNNECESSARY);
            require(plain.unscaledValue().bitLength() < Long.SIZE, plain + " has too many digits");
            return new Literal(plain, wideDecimal(plain.scale()));
        }
        for (DataType type : List.of(
                DataType.BOOLEAN, DataType.BIGINT, DataType.DOUBLE, DataType.TEXT, DataType.DATE, DataType.TIMESTAMP)) {
            if (type.kind().valueClass().isInstance(value)) {
                return new Literal(value, type);
            }
        }
        throw new IllegalArgumentException("No type holds a " + value.getClass().getSimpleName());
    }

    public static Expression and(List<Expression> conditions) {
        return connect(Operator.AND, conditions, TRUE);
    }

    public static Expression or(List<Expression> conditions) {
        return connect(Operator.OR, conditions, FALSE);
    }

    /** The conditions that all have to hold for this one to. */
    public static List<Expression> conjuncts(Expression condition) {
        if (condition instanceof Call call && call.operator() == Operator.AND) {
            return call.operands();
        }
        return condition.equals(TRUE) ? List.of() : List.of(condition);
    }

    public static Expression cast(Expression value, DataType target) {
        DataType source = value.type();
        if (source.equals(target)) {
            return value;
        }
        if (value instanceof Literal literal && literal.value() == null) {
            return new Literal(null, target);
        }
        require(
                source.isText()
                        || target.isText()
                        || (source.isNumeric() && target.isNumeric())
                        || (source.isTemporal() && target.isTemporal())
                        || (source.kind() == Kind.BOOLEAN && target.isWhole()),
                "Cannot cast " + source + " to " + target);
        return new Call(Operator.CAST, List.of(value), target);
    }

    public static Expression call(Operator operator, Expression... arguments) {
        return call(operator, List.of(arguments));
    }

    public static Expression call(Operator operator, List<Expression> arguments) {
        return switch (operator) {
            case ADD, SUBTRACT, REMAINDER -> {
                DataType type = commonType(numbers(operator, arguments, 2));
                yield new Call(operator, widen(arguments, type), type);
            }
            case MULTIPLY -> multiply(numbers(operator, arguments, 2));
            case DIVIDE -> new Call(operator, widen(numbers(operator, arguments, 2), DataType.DOUBLE), DataType.DOUBLE);
            case NEGATE, ABS -> new Call(operator, arguments, commonType(numbers(operator, arguments, 1)));
            case FLOOR, CEILING -> {
                DataType type = commonType(numbers(operator, arguments, 1));
                yield new Call(operator, arguments, type.kind() == Kind.DECIMAL ? wideDecimal(0) : type);
            }
            case ROUND -> round(numbers(operator, arguments, 2));
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                new Call(operator, widen(count(operator, arguments, 2, 2), commonType(arguments)), DataType.BOOLEAN);
            case AND -> and(arguments);
            case OR -> or(arguments);
            case NOT -> new Call(operator, conditions(count(operator, arguments, 1, 1)), DataType.BOOLEAN);
            case IS_NULL -> new Call(operator, count(operator, arguments, 1, 1), DataType.BOOLEAN);
            case CASE -> choose(arguments);
            case CAST -> throw new IllegalArgumentException("A cast needs a type");
            case YEAR, QUARTER, MONTH, DAY_OF_MONTH, DAY_OF_YEAR, ISO_DAY_OF_WEEK, ISO_WEEK, ISO_YEAR ->
                new Call(operator, moment(operator, arguments, DataType.DATE), DataType.BIGINT);
            case HOUR, MINUTE -> new Call(operator, moment(operator, arguments, DataType.TIMESTAMP), DataType.BIGINT);
            case START_OF_YEAR, START_OF_QUARTER, START_OF_MONTH, START_OF_WEEK ->
                new Call(operator, moment(operator, arguments, DataType.DATE), DataType.DATE);
            case CONCAT -> new Call(operator, widen(arguments, DataType.TEXT), DataType.TEXT);
            case UPPER, LOWER, TRIM -> new Call(operator, texts(operator, arguments, 1, 1), DataType.TEXT);
            case LENGTH -> new Call(operator, texts(operator, arguments, 1, 1), DataType.BIGINT);
            case LIKE -> new Call(operator, texts(operator, arguments, 2, 3), DataType.BOOLEAN);
            case SUBSTRING -> {
                texts(operator, count(operator, arguments, 2, 3).subList(0, 1), 1, 1);
                require(
                        arguments.stream().skip(1).allMatch(each -> each.type().isWhole()),
                        "SUBSTRING needs whole numbers as positions");
                yield new Call(operator, arguments, DataType.TEXT);
            }
        };
    }

    private static Expression connect(Operator connective, List<Expression> conditions, Expression neutral) {
        Set<Expression> flat = new LinkedHashSet<>();
        for (Expression condition : conditions(conditions)) {
            if (condition instanceof Call call && call.operator() == connective) {
                flat.addAll(call.operands());
            } else if (!condition.equals(neutral)) {
                flat.add(condition);
            }
        }
        return switch (flat.size()) {
            case 0 -> neutral;
            case 1 -> flat.iterator().next();
            default -> new Call(connective, List.copyOf(flat), DataType.BOOLEAN);
        };
    }

    private static Expression multiply(List<Expression> factors) {
        DataType common = commonType(factors);
        if (common.kind() != Kind.DECIMAL) {
            return new Call(Operator.MULTIPLY, widen(factors, common), common);
        }
        int scale = factors.get(0).type().scale() + factors.get(1).type().scale();
        require(scale <= DataType.MAX_SCALE, "The product would have over " + DataType.MAX_SCALE + " decimal places");
        return new Call(Operator.MULTIPLY, factors, wideDecimal(scale));
    }

    private static Expression round(List<Expression> arguments) {
        if (!(arguments.get(1) instanceof Literal literal
                && literal.value() instanceof Long digits
                && Math.abs(digits) <= DataType.MAX_SCALE)) {
            throw new IllegalArgumentException(
                    "ROUND needs a constant number of digits, at most " + DataType.MAX_SCALE);
        }
        DataType type = commonType(arguments.subList(0, 1));
        int scale = Math.clamp(digits, 0, type.scale());
        return new Call(Operator.ROUND, arguments, type.kind() == Kind.DECIMAL ? wideDecimal(scale) : type);
    }

    private static Expression choose(List<Expression> arguments) {
        require(arguments.size() >= 3 && arguments.size() % 2 == 1, "CASE needs conditions, results and a default");
        IntPredicate isResult = position -> position % 2 == 1 || position == arguments.size() - 1;
        DataType type = commonType(IntStream.range(0, arguments.size())
                .filter(isResult)
                .mapToObj(arguments::get)
                .toList());
        List<Expression> typed = new ArrayList<>();
        for (int position = 0; position < arguments.size(); position++) {
            List<Expression> argument = arguments.subList(position, position + 1);
            typed.addAll(isResult.test(position) ? widen(argument, type) : conditions(argument));
        }
        return new Call(Operator.CASE, typed, type);
    }

    private static DataType commonType(List<Expression> values) {
        List<DataType> types = values.stream()
                .filter(value -> !(value instanceof Literal literal && literal.value() == null))
                .map(Expression::type)
                .toList();
        if (types.isEmpty()) {
            return values.get(0).type();
        }
        if (types.stream().allMatch(DataType::isWhole)) {
            return DataType.BIGINT;
        }
        if (types.stream().allMatch(DataType::isExact)) {
            return wideDecimal(types.stream().mapToInt(DataType::scale).max().orElseThrow());
        }
        if (types.stream().allMatch(DataType::isNumeric)) {
            return DataType.DOUBLE;
        }
        if (types.stream().distinct().count() == 1) {
            return types.get(0);
        }
        require(types.stream().allMatch(DataType::isTemporal), "These types do not go together: " + types);
        return DataType.TIMESTAMP;
    }

    /** Exact numbers of one scale are stored alike, so they need no cast. */
    private static List<Expression> widen(List<Expression> values, DataType type) {
        return values.stream()
                .map(value ->
                        value.type().isExact() && type.isExact() && value.type().scale() == type.scale()
                                ? value
                                : cast(value, type))
                .toList();
    }

    private static DataType wideDecimal(int scale) {
        return DataType.decimal(DataType.MAX_PRECISION, scale);
    }

    private static List<Expression> conditions(List<Expression> arguments) {
        for (Expression argument : arguments) {
            if (argument.type().kind() != Kind.BOOLEAN) {
                throw new IllegalArgumentException(argument + " is not a condition");
            }
        }
        return arguments;
    }

    private static List<Expression> numbers(Operator operator, List<Expression> arguments, int count) {
        require(arguments.stream().allMatch(each -> each.type().isNumeric()), operator + " needs numbers");
        return count(operator, arguments, count, count);
    }

    private static List<Expression> texts(Operator operator, List<Expression> arguments, int least, int most) {
        require(arguments.stream().allMatch(each -> each.type().isText()), operator + " needs text");
        return count(operator, arguments, least, most);
    }

    private static List<Expression> moment(Operator operator, List<Expression> arguments, DataType type) {
        require(count(operator, arguments, 1, 1).get(0).type().isTemporal(), operator + " needs a date or timestamp");
        return widen(arguments, type);
    }

    private static List<Expression> count(Operator operator, List<Expression> arguments, int least, int most) {
        require(
                arguments.size() >= least && arguments.size() <= most,
                operator + " cannot take " + arguments.size() + " arguments");
        return arguments;
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
