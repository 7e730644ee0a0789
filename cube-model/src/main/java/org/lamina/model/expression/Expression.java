package org.lamina.model.expression;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.model.type.Values;

/**
 * A typed expression over one row of a table and the rows that it refers to. Equal expressions mean the same, which is
 * how a query finds its aggregate; build them with {@link Expressions}.
 */
public sealed interface Expression {
    DataType type();

    /** The expressions directly inside this one. */
    default List<Expression> operands() {
        return List.of();
    }

    /** This expression as seen from a table that reaches its table along the given references. */
    Expression through(List<String> references);

    /** Every {@link ColumnValue} and {@link Matched} inside, once each, in order of appearance. */
    default Set<Input> inputs() {
        Set<Input> inputs = new LinkedHashSet<>();
        if (this instanceof Input input) {
            inputs.add(input);
        }
        operands().forEach(operand -> inputs.addAll(operand.inputs()));
        return inputs;
    }

    /** An expression that reads stored data. */
    sealed interface Input extends Expression {
        ColumnPath path();
    }

    /**
     * A column's value. A reference column gives the key as loaded; a path through a reference that is NULL or matches
     * no row gives NULL, as in a left join.
     */
    record ColumnValue(ColumnPath path, DataType type) implements Input {
        @Override
        public Expression through(List<String> references) {
            return new ColumnValue(path.through(references), type);
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }

    /** Whether the reference at the end of the path leads to a row, as an inner join asks. Never NULL. */
    record Matched(ColumnPath path) implements Input {
        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }

        @Override
        public Expression through(List<String> references) {
            return new Matched(path.through(references));
        }

        @Override
        public String toString() {
            return "MATCHED(" + path + ")";
        }
    }

    /** A constant, of the class that its type's {@link Kind} gives. */
    record Literal(@Nullable Object value, DataType type) implements Expression {
        public Literal {
            if (value != null && !type.kind().valueClass().isInstance(value)) {
                throw new IllegalArgumentException(value + " is not a " + type);
            }
        }

        @Override
        public Expression through(List<String> references) {
            return this;
        }

        @Override
        public String toString() {
            return value == null ? "NULL" : value instanceof String ? "'" + value + "'" : Values.toText(value);
        }
    }

    record Call(Operator operator, List<Expression> operands, DataType type) implements Expression {
        public Call {
            operands = List.copyOf(operands);
        }

        @Override
        public Expression through(List<String> references) {
            return new Call(operator, allThrough(operands, references), type);
        }

        @Override
        public String toString() {
            String target = operator == Operator.CAST ? " AS " + type : "";
            return operands.stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(", ", operator + "(", target + ")"));
        }
    }

    /**
     * Whether the operands' values are one of the tuples, each of which has a value of each operand's type. Unlike
     * SQL's IN, NULL matches NULL and the result is never NULL.
     */
    record In(List<Expression> operands, List<List<@Nullable Object>> tuples) implements Expression {
        public In {
            operands = List.copyOf(operands);
            tuples = List.copyOf(tuples);
        }

        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }

        @Override
        public Expression through(List<String> references) {
            return new In(allThrough(operands, references), tuples);
        }

        @Override
        public String toString() {
            return operands + " IN " + (tuples.size() <= 8 ? tuples : tuples.size() + " tuples");
        }
    }

    private static List<Expression> allThrough(List<Expression> expressions, List<String> references) {
        return expressions.stream().map(each -> each.through(references)).toList();
    }
}
