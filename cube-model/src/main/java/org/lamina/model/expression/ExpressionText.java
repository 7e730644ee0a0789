package org.lamina.model.expression;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Expression.Call;
import org.lamina.model.expression.Expression.ColumnValue;
import org.lamina.model.expression.Expression.In;
import org.lamina.model.expression.Expression.Literal;
import org.lamina.model.expression.Expression.Matched;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/**
 * The stored spelling of an expression: words in prefix order, each written as its length, a colon and its text. It is
 * part of the store's format.
 */
public final class ExpressionText {
    private final String text;
    private int position;

    private ExpressionText(String text) {
        this.text = text;
    }

    public static String write(Expression expression) {
        StringBuilder out = new StringBuilder();
        write(expression, out);
        return out.toString();
    }

    public static Expression read(String text) {
        return new ExpressionText(text).expression();
    }

    private static void write(Expression expression, StringBuilder out) {
        DataType type = expression.type();
        words(out, type.kind().name(), type.precision(), type.scale());
        if (expression instanceof Expression.Input input) {
            List<String> names = input.path().names();
            words(out, input instanceof Matched ? "matched" : "column", names.size());
            words(out, names.toArray());
        } else if (expression instanceof Literal literal) {
            words(out, "literal");
            writeValue(literal.value(), out);
        } else {
            words(
                    out,
                    expression instanceof Call call ? call.operator().name() : "in",
                    expression.operands().size());
            expression.operands().forEach(operand -> write(operand, out));
            if (expression instanceof In in) {
                words(out, in.tuples().size());
                in.tuples().forEach(tuple -> tuple.forEach(value -> writeValue(value, out)));
            }
        }
    }

    private static void writeValue(@Nullable Object value, StringBuilder out) {
        // The shortest spelling of a double differs between JDKs; the hexadecimal one does not.
        words(out, value == null ? "" : "=" + (value instanceof Double number ? Double.toHexString(number) : value));
    }

    private static void words(StringBuilder out, Object... words) {
        for (Object word : words) {
            out.append(word.toString().length()).append(':').append(word);
        }
    }

    private Expression expression() {
        DataType type = new DataType(Kind.valueOf(word()), number(), number());
        String head = word();
        return switch (head) {
            case "column" -> new ColumnValue(new ColumnPath(list(this::word)), type);
            case "matched" -> new Matched(new ColumnPath(list(this::word)));
            case "literal" -> new Literal(value(type), type);
            case "in" -> {
                List<Expression> operands = list(this::expression);
                yield new In(operands, list(() -> tuple(operands)));
            }
            default -> new Call(Operator.valueOf(head), list(this::expression), type);
        };
    }

    private List<@Nullable Object> tuple(List<Expression> operands) {
        List<@Nullable Object> tuple = new ArrayList<>();
        operands.forEach(operand -> tuple.add(value(operand.type())));
        return tuple;
    }

    private @Nullable Object value(DataType type) {
        String word = word();
        if (word.isEmpty()) {
            return null;
        }
        String value = word.substring(1);
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(value);
            case INTEGER, BIGINT -> Long.valueOf(value);
            case DECIMAL -> new BigDecimal(value);
            case DOUBLE -> Double.valueOf(value);
            case TEXT -> value;
            case DATE -> LocalDate.parse(value);
            case TIMESTAMP -> LocalDateTime.parse(value);
        };
    }

    private <T> List<T> list(Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        for (int left = number(); left > 0; left--) {
            elements.add(element.get());
        }
        return elements;
    }

    private int number() {
        return Integer.parseInt(word());
    }

    private String word() {
        int colon = text.indexOf(':', position);
        position = colon + 1 + Integer.parseInt(text, position, colon, 10);
        return text.substring(colon + 1, position);
    }
}
