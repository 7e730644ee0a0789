package org.lamina.sql.term;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/** Builds terms, typed by the engine's rules, with what is constant already computed. */
public final class Terms {
    public static final Term TRUE = new Term.Constant(true, DataType.BOOLEAN);
    public static final Term FALSE = new Term.Constant(false, DataType.BOOLEAN);

    private static final int LARGEST_REPEATED = 2000;

    private Terms() {}

    public static Term whole(long value) {
        return new Term.Constant(value, DataType.BIGINT);
    }

    public static Term text(String value) {
        return new Term.Constant(value, DataType.TEXT);
    }

    public static Term nothing(DataType type) {
        return new Term.Constant(null, type);
    }

    public static Term not(Term condition) {
        return call(Operator.NOT, condition);
    }

    public static Term isNull(Term value) {
        return call(Operator.IS_NULL, value);
    }

    /** The value where the condition is true, else NULL. */
    public static Term when(Term condition, Term value) {
        return call(Operator.CASE, condition, value, nothing(value.type()));
    }

    public static Term call(Operator operator, Term... operands) {
        return call(operator, List.of(operands));
    }

    /** Operands that do not fit raise {@link IllegalArgumentException}, with a message for the user. */
    public static Term call(Operator operator, List<Term> operands) {
        if (operator == Operator.AND || operator == Operator.OR) {
            return Conditions.connect(operator, operands);
        }
        List<Expression> standIns = new ArrayList<>();
        for (Term operand : operands) {
            standIns.add(standIn(operand, standIns.size()));
        }
        Term call = of(
                Expressions.call(operator, standIns),
                input -> operands.get(Integer.parseInt(input.path().first())));
        return Conditions.withBareColumn(call);
    }

    /** A function that gives NULL if any operand is NULL. */
    public static Term computed(String name, DataType type, List<Term> operands, Function<Object[], Object> function) {
        return folded(new Term.Computed(name, Evaluators.unlessNull(function), operands, type));
    }

    /** Casts, unless the value can stand for the result as it is. */
    public static Term cast(Term value, DataType target) {
        DataType source = value.type();
        if (value instanceof Term.Constant constant && constant.value() == null) {
            return nothing(target);
        }
        boolean widens = source.kind() == Kind.DECIMAL
                ? isAlike(source, target) && source.precision() <= target.precision()
                : source.isWhole() && target.kind() == Kind.BIGINT;
        return widens ? value : of(Expressions.cast(standIn(value, 0), target), input -> value);
    }

    /** Gives a value the class and scale of a type, with no check of its range. */
    public static Term like(Term value, DataType type) {
        if (isAlike(value.type(), type)) {
            return value;
        }
        return cast(value, type.kind() == Kind.DECIMAL ? DataType.decimal(DataType.MAX_PRECISION, type.scale()) : type);
    }

    /** An engine's expression as a term. */
    public static Term of(Expression expression, Function<Expression.Input, Term> inputs) {
        if (expression instanceof Expression.Input input) {
            return inputs.apply(input);
        }
        if (expression instanceof Expression.Literal literal) {
            return new Term.Constant(literal.value(), literal.type());
        }
        List<Term> operands = new ArrayList<>();
        expression.operands().forEach(operand -> operands.add(of(operand, inputs)));
        if (expression instanceof Expression.Call call
                && call.operator() == Operator.CAST
                && call.type().kind() == Kind.DATE) {
            for (Term before : operandsOf(Operator.CAST, operands.get(0))) {
                if (before.type().kind() == Kind.DATE) {
                    return before;
                }
            }
        }
        return folded(
                expression instanceof Expression.In in
                        ? new Term.OneOf(operands, new LinkedHashSet<>(in.tuples()))
                        : new Term.Builtin(((Expression.Call) expression).operator(), operands, expression.type()));
    }

    /** The operands of a call of the operator, or none if the term is something else. */
    public static List<Term> operandsOf(Operator operator, Term term) {
        return term instanceof Term.Builtin builtin && builtin.operator() == operator ? term.operands() : List.of();
    }

    /** A constant in place of an operation on constants. One that fails is kept, since a CASE may guard it. */
    public static Term folded(Term term) {
        if (term.operands().isEmpty()) {
            return term;
        }
        for (Term operand : term.operands()) {
            if (!(operand instanceof Term.Constant)) {
                return term;
            }
        }
        try {
            return new Term.Constant(Evaluators.of(term, List.of()).apply(new Object[0]), term.type());
        } catch (LaminaException e) {
            if (e.code() != ErrorCode.BAD_VALUE) {
                throw e;
            }
            return term;
        }
    }

    /** The value of a constant, or null for anything else. */
    public static @Nullable Object valueOf(Term term) {
        return term instanceof Term.Constant constant ? constant.value() : null;
    }

    /** Two values in a type that holds both, so that equal ones are equal objects. */
    public static List<Term> alike(List<Term> pair) {
        if (isAlike(pair.get(0).type(), pair.get(1).type())) {
            return pair;
        }
        List<Expression> choice = List.of(Expressions.TRUE, standIn(pair.get(0), 0), standIn(pair.get(1), 1));
        DataType type = Expressions.call(Operator.CASE, choice).type();
        return List.of(like(pair.get(0), type), like(pair.get(1), type));
    }

    /** The slot of a source that holds a term's value. */
    public static Term slot(int source, int index, Term value) {
        return new Term.Slot(source, index, label(value), value.type());
    }

    public static List<Term> slots(int source, List<Term> values) {
        List<Term> slots = new ArrayList<>();
        values.forEach(value -> slots.add(slot(source, slots.size(), value)));
        return slots;
    }

    /** A short name for a term, in plans and messages. */
    public static String label(Term term) {
        if (term instanceof Term.Builtin builtin) {
            return builtin.operator() + "(...)";
        }
        return term instanceof Term.Computed computed
                ? computed.name() + "(...)"
                : term instanceof Term.OneOf ? "IN(...)" : term.toString();
    }

    public static List<Term> replace(List<Term> terms, Function<Term.Field, Term> replacement) {
        List<Term> replaced = new ArrayList<>(terms.size());
        terms.forEach(term -> replaced.add(term.replace(replacement)));
        return replaced;
    }

    /** The outermost terms within these that pass a test, once each. */
    public static List<Term> parts(List<Term> terms, Predicate<Term> test) {
        Set<Term> parts = new LinkedHashSet<>();
        addParts(terms, test, parts);
        return List.copyOf(parts);
    }

    /** Whether a term may be written out wherever it is used: it is not random, and too small to blow a statement up. */
    public static boolean canRepeat(Term term) {
        return !isLargerThan(LARGEST_REPEATED, term) && !term.isRandom();
    }

    /** Whether it has more than so many parts. It counts no further. */
    public static boolean isLargerThan(int parts, Term term) {
        int[] size = {0};
        return term.contains(each -> ++size[0] > parts);
    }

    /** Whether a term is NULL whenever all of a source's fields are. */
    public static boolean isNullWithout(Term term, int source) {
        if (!(term instanceof Term.Builtin builtin)) {
            return term instanceof Term.Field field && field.source() == source;
        }
        return switch (builtin.operator()) {
            case AND, OR, CASE, IS_NULL -> false;
            default -> term.operands().stream().anyMatch(operand -> isNullWithout(operand, source));
        };
    }

    private static void addParts(List<Term> terms, Predicate<Term> test, Set<Term> parts) {
        for (Term term : terms) {
            if (test.test(term)) {
                parts.add(term);
            } else {
                addParts(term.operands(), test, parts);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // spares a walk of two equal trees
    static boolean identical(Term one, Term other) {
        return one == other;
    }

    public static String spell(String name, List<Term> operands) {
        return operands.stream().map(String::valueOf).collect(Collectors.joining(", ", name + "(", ")"));
    }

    /** Whether the values of two types have one class and scale. */
    public static boolean isAlike(DataType one, DataType other) {
        return one.kind().valueClass().equals(other.kind().valueClass()) && one.scale() == other.scale();
    }

    private static Expression standIn(Term term, int position) {
        return term instanceof Term.Constant constant
                ? new Expression.Literal(constant.value(), constant.type())
                : new Expression.ColumnValue(ColumnPath.of(Integer.toString(position)), term.type());
    }
}
