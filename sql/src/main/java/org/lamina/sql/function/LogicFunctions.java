package org.lamina.sql.function;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Conditions and choices. */
final class LogicFunctions {
    private LogicFunctions() {}

    static void addTo(Map<String, Function<Invocation, Term>> table) {
        Map.of(
                        "AND", Operator.AND,
                        "OR", Operator.OR,
                        "IS NULL", Operator.IS_NULL)
                .forEach((name, operator) -> table.put(name, call -> Terms.call(operator, call.all())));
        table.put("NOT", call -> Terms.not(truth(call)));
        table.put("IS NOT NULL", call -> Terms.not(Terms.isNull(call.get(0))));
        table.put("IS TRUE", call -> Conditions.isTrue(truth(call)));
        table.put("IS NOT TRUE", call -> Terms.not(Conditions.isTrue(truth(call))));
        table.put("IS FALSE", call -> Conditions.isTrue(Terms.not(truth(call))));
        table.put("IS NOT FALSE", call -> Terms.not(Conditions.isTrue(Terms.not(truth(call)))));
        table.put("CASE", LogicFunctions::choose);
        table.put("COALESCE", call -> coalesce(call.all(call.type())));
        table.put("GREATEST", call -> extreme(call, Values.ORDER.reversed()));
        table.put("LEAST", call -> extreme(call, Values.ORDER));
    }

    static Term coalesce(List<Term> values) {
        List<Term> operands = new ArrayList<>();
        for (Term value : values.subList(0, values.size() - 1)) {
            operands.add(Terms.not(Terms.isNull(value)));
            operands.add(value);
        }
        operands.add(values.getLast());
        return values.size() == 1 ? values.get(0) : Terms.call(Operator.CASE, operands);
    }

    private static Term truth(Invocation call) {
        return call.get(0, DataType.BOOLEAN);
    }

    /** Leaves out the branches that constants rule out. */
    private static Term choose(Invocation call) {
        List<Term> operands = new ArrayList<>();
        int result = call.count() - 1;
        for (int position = 0; position < result; position += 2) {
            Term condition = call.get(position, DataType.BOOLEAN);
            if (condition.equals(Terms.TRUE)) {
                result = position + 1;
            } else if (!(condition instanceof Term.Constant)) {
                operands.add(condition);
                operands.add(call.get(position + 1, call.type()));
            }
        }
        operands.add(call.get(result, call.type()));
        return operands.size() == 1 ? operands.get(0) : Terms.call(Operator.CASE, operands);
    }

    /** Skips NULLs. Two values are compared in the engine; more would double the term with each. */
    private static Term extreme(Invocation call, Comparator<@Nullable Object> order) {
        List<Term> values = call.all(call.type());
        if (values.size() == 2) {
            Operator beats = call.name().equals("LEAST") ? Operator.LESS : Operator.GREATER;
            Term first = Conditions.any(List.of(Terms.isNull(values.get(1)), Terms.call(beats, values)));
            return Terms.call(Operator.CASE, first, values.get(0), values.get(1));
        }
        Term.Body best =
                all -> Arrays.stream(all).filter(Objects::nonNull).min(order).orElse(null);
        return Terms.folded(new Term.Computed(call.name(), best, values, call.type()));
    }
}
