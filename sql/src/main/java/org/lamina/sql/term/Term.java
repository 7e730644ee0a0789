package org.lamina.sql.term;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;

/**
 * An expression over the rows of one or more sources, each known by its number in the statement. It can say all that the
 * engine's {@link Expression} can, with the same meaning, and more. Build terms with {@link Terms}.
 */
public sealed interface Term {
    DataType type();

    default List<Term> operands() {
        return List.of();
    }

    /** The same operation on other operands of the same types. */
    default Term on(List<Term> others) {
        return this;
    }

    /** Whether this term, or one inside it, passes the test. */
    default boolean contains(Predicate<Term> test) {
        if (test.test(this)) {
            return true;
        }
        for (Term operand : operands()) {
            if (operand.contains(test)) {
                return true;
            }
        }
        return false;
    }

    /** This term with each field replaced. */
    default Term replace(Function<Field, Term> replacement) {
        if (this instanceof Field field) {
            return replacement.apply(field);
        }
        List<Term> replaced = new ArrayList<>();
        boolean changed = false;
        for (Term operand : operands()) {
            Term next = operand.replace(replacement);
            changed |= !Terms.identical(next, operand);
            replaced.add(next);
        }
        return changed ? on(replaced) : this;
    }

    /** Whether it reads nothing but the given source, and so may be computed wherever that source's rows are. */
    default boolean readsOnly(int source) {
        return readsOnly(each -> each == source);
    }

    default boolean readsOnly(IntPredicate sources) {
        return !contains(term -> term instanceof Field field && !sources.test(field.source()));
    }

    default boolean reads(int source) {
        return !readsOnly(each -> each != source);
    }

    /** Whether computing it twice for one row may give two values. */
    default boolean isRandom() {
        return contains(
                term -> term instanceof Computed computed && computed.operands().isEmpty());
    }

    /** A value in a source's row. */
    sealed interface Field extends Term {
        int source();
    }

    /** A column of a stored table, or of a table that it refers to. */
    record Read(int source, Expression.Input input) implements Field {
        @Override
        public DataType type() {
            return input.type();
        }

        @Override
        public String toString() {
            return input.toString();
        }
    }

    /** A column of any other source. */
    record Slot(int source, int index, String name, DataType type) implements Field {
        @Override
        public String toString() {
            return name;
        }
    }

    /** A decimal has its type's scale, here and in every row, so equal numbers of one type are equal objects. */
    record Constant(@Nullable Object value, DataType type) implements Term {
        @Override
        public String toString() {
            return new Expression.Literal(value, type).toString();
        }
    }

    /** One of the engine's operators. */
    record Builtin(Operator operator, List<Term> operands, DataType type) implements Term {
        @Override
        public Term on(List<Term> others) {
            return new Builtin(operator, others, type);
        }

        @Override
        public String toString() {
            return Terms.spell(operator.name(), operands);
        }
    }

    /** Whether the operands' values are one of the tuples. NULL matches NULL, and the result is never NULL. */
    record OneOf(List<Term> operands, Set<List<@Nullable Object>> tuples) implements Term {
        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }

        @Override
        public Term on(List<Term> others) {
            return new OneOf(others, tuples);
        }

        @Override
        public String toString() {
            return operands + " IN " + tuples.size() + " values";
        }
    }

    /** A function that the engine lacks. One without operands is taken to give a new value each time. */
    record Computed(String name, Body body, List<Term> operands, DataType type) implements Term {
        /** The name of those that run a query. */
        public static final String SUBQUERY = "SUBQUERY";

        @Override
        public Term on(List<Term> others) {
            return new Computed(name, body, others, type);
        }

        @Override
        public String toString() {
            return Terms.spell(name, operands);
        }
    }

    /** A term that stands in for another, and shows in plans under the other's name. */
    record Named(String name, Term value) implements Term {
        @Override
        public DataType type() {
            return value.type();
        }

        @Override
        public List<Term> operands() {
            return List.of(value);
        }

        @Override
        public Term on(List<Term> others) {
            return new Named(name, others.getFirst());
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** Computes a function's value from those of its operands. */
    @FunctionalInterface
    interface Body {
        @Nullable
        Object apply(@Nullable Object[] arguments);
    }
}
