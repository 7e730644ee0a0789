package org.lamina.sql.term;

import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/** Computes terms one row at a time. An evaluator is for one thread. */
public final class Evaluators {
    private final List<? extends Term> layout;

    private Evaluators(List<? extends Term> layout) {
        this.layout = layout;
    }

    /** The evaluator of a term on rows that hold the values of the layout's terms. */
    public static Term.Body of(Term term, List<? extends Term> layout) {
        return new Evaluators(layout).compile(term);
    }

    /** Makes a new row, of the terms' values, from a row of the layout. */
    public static UnaryOperator<@Nullable Object[]> row(List<? extends Term> terms, List<? extends Term> layout) {
        Term.Body[] values = new Evaluators(layout).compileAll(terms);
        return row -> applyAll(values, row);
    }

    static Term.Body unlessNull(Function<Object[], Object> function) {
        return arguments -> {
            for (Object argument : arguments) {
                if (argument == null) {
                    return null;
                }
            }
            return function.apply(arguments);
        };
    }

    private Term.Body compile(Term term) {
        if (term instanceof Term.Constant constant) {
            return row -> constant.value();
        }
        int position = layout.indexOf(term);
        if (position >= 0) {
            return row -> row[position];
        }
        if (term instanceof Term.Field) {
            throw new IllegalStateException(term + " is not among " + layout);
        }
        Term.Body[] operands = compileAll(term.operands());
        if (term instanceof Term.Named) {
            return operands[0];
        }
        if (term instanceof Term.OneOf oneOf) {
            return row -> oneOf.tuples().contains(Arrays.asList(applyAll(operands, row)));
        }
        if (term instanceof Term.Computed computed) {
            return call(term, computed.body(), operands);
        }
        Term.Builtin builtin = (Term.Builtin) term;
        return switch (builtin.operator()) {
            case AND -> connect(operands, false);
            case OR -> connect(operands, true);
            case IS_NULL -> row -> operands[0].apply(row) == null;
            case CASE -> choose(operands, term.type());
            default -> call(term, unlessNull(Operations.of(builtin)), operands);
        };
    }

    private Term.Body[] compileAll(List<? extends Term> terms) {
        Term.Body[] compiled = new Term.Body[terms.size()];
        Arrays.setAll(compiled, index -> compile(terms.get(index)));
        return compiled;
    }

    private static @Nullable Object[] applyAll(Term.Body[] values, @Nullable Object[] row) {
        @Nullable Object[] result = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            result[i] = values[i].apply(row);
        }
        return result;
    }

    private static Term.Body call(Term term, Term.Body body, Term.Body[] operands) {
        return row -> {
            @Nullable Object[] arguments = applyAll(operands, row);
            try {
                return body.apply(arguments);
            } catch (ArithmeticException | DateTimeException | IllegalArgumentException e) {
                throw new LaminaException(
                        ErrorCode.BAD_VALUE, "Cannot compute " + term + ": " + e.getMessage() + ".", e);
            }
        };
    }

    private static Term.Body connect(Term.Body[] operands, Boolean deciding) {
        return row -> {
            Boolean result = !deciding;
            for (Term.Body operand : operands) {
                Object truth = operand.apply(row);
                if (truth == null) {
                    result = null;
                } else if (truth.equals(deciding)) {
                    return deciding;
                }
            }
            return result;
        };
    }

    private static Term.Body choose(Term.Body[] operands, DataType type) {
        return row -> {
            int next = 0;
            while (next < operands.length - 1 && !Objects.equals(operands[next].apply(row), true)) {
                next += 2;
            }
            Object value = operands[Math.min(next + 1, operands.length - 1)].apply(row);
            return value != null && type.kind() == Kind.DECIMAL ? Operations.decimal(value) : value;
        };
    }
}
