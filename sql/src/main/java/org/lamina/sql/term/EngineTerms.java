package org.lamina.sql.term;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Expression;
import org.lamina.store.file.StoredValues;

/** Which terms the engine can compute, and their expressions. */
public final class EngineTerms {
    private EngineTerms() {}

    /** Whether the engine can compute the term while it scans that source. */
    public static boolean fits(Term term, int source) {
        return !term.contains(each -> each instanceof Term.Computed
                || each instanceof Term.Slot
                || (each instanceof Term.Read read && read.source() != source)
                || (each instanceof Term.Constant constant && !isStorable(constant.value())));
    }

    /** The expression of a term that {@link #fits}. */
    public static Expression expression(Term term) {
        if (term instanceof Term.Read read) {
            return read.input();
        }
        if (term instanceof Term.Constant constant) {
            return new Expression.Literal(constant.value(), constant.type());
        }
        if (term instanceof Term.Named named) {
            return expression(named.value());
        }
        List<Expression> operands = expressions(term.operands());
        return term instanceof Term.OneOf oneOf
                ? new Expression.In(operands, List.copyOf(oneOf.tuples()))
                : new Expression.Call(((Term.Builtin) term).operator(), operands, term.type());
    }

    public static List<Expression> expressions(List<Term> terms) {
        List<Expression> expressions = new ArrayList<>();
        terms.forEach(term -> expressions.add(expression(term)));
        return expressions;
    }

    private static boolean isStorable(@Nullable Object value) {
        return value instanceof BigDecimal decimal
                ? decimal.unscaledValue().abs().bitLength() < Long.SIZE
                : !Objects.equals(value, StoredValues.NULL);
    }
}
