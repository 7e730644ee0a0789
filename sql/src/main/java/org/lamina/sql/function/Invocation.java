package org.lamina.sql.function;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.lamina.model.type.DataType;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** A call in a statement, whose operands become terms when they are asked for. */
record Invocation(RexCall call, Function<RexNode, Term> translation) {
    String name() {
        return call.getOperator().getName().toUpperCase(Locale.ROOT);
    }

    DataType type() {
        return RexTerms.typeOf(call.getType());
    }

    int count() {
        return call.getOperands().size();
    }

    RelDataType declaredType(int position) {
        return call.getOperands().get(position).getType();
    }

    Term get(int position) {
        return translation.apply(call.getOperands().get(position));
    }

    Term get(int position, DataType type) {
        if (type.isText() && SqlTypeUtil.isInterval(declaredType(position))) {
            throw Mistakes.unsupported("an interval as text");
        }
        return Terms.like(get(position), type);
    }

    List<Term> all() {
        return call.getOperands().stream().map(translation).toList();
    }

    List<Term> all(DataType type) {
        return IntStream.range(0, count())
                .mapToObj(position -> get(position, type))
                .toList();
    }

    /** An operand that is a keyword, such as MONTH or LEADING, or text that names one. */
    String word(int position) {
        if (call.getOperands().get(position) instanceof RexLiteral literal
                && literal.getValue() instanceof Enum<?> word) {
            return word.name();
        }
        if (get(position) instanceof Term.Constant constant && constant.value() instanceof String word) {
            // A unit may be in the plural.
            return word.toUpperCase(Locale.ROOT).replaceFirst("S$", "");
        }
        throw new IllegalArgumentException(name() + " needs a constant unit, such as 'month'");
    }

    /** A function that the engine lacks, of the call's name and type. */
    Term computed(List<Term> operands, Function<Object[], Object> function) {
        return Terms.computed(name(), type(), operands, function);
    }
}
