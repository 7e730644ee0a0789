package org.lamina.sql.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.Kind;
import org.lamina.sql.block.Block;
import org.lamina.sql.block.Source;
import org.lamina.sql.run.EngineSteps;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * Hands the engine functions of a date that it lacks. A table has few days, so the function is computed here for each,
 * and the engine gets lists of days. It can then prune months and tell whether an aggregate serves.
 */
final class DateTables {
    /** Each result costs the engine one more list to test a day against. */
    private static final int MOST_RESULTS = 400;

    private final EngineSteps engine;
    private final Block block;

    DateTables(EngineSteps engine, Block block) {
        this.engine = engine;
        this.block = block;
    }

    /** The same key, in a form for the engine if it is a function of one date. */
    Term key(Term key) {
        return tabulated(key).orElseGet(() -> conditionsIn(key));
    }

    /** The same term, with its conditions on one date in a form for the engine. */
    Term conditionsIn(Term term) {
        if (!term.contains(Term.Computed.class::isInstance)) {
            return term;
        }
        return (term.type().kind() == Kind.BOOLEAN ? tabulated(term) : Optional.<Term>empty())
                .orElseGet(() ->
                        term.on(term.operands().stream().map(this::conditionsIn).toList()));
    }

    private Optional<Term> tabulated(Term term) {
        if (!term.contains(Term.Computed.class::isInstance)
                || term.isRandom()
                || term.contains(each ->
                        each instanceof Term.Computed call && call.name().equals(Term.Computed.SUBQUERY))) {
            return Optional.empty();
        }
        List<Term> inputs = Terms.parts(List.of(term), each -> each instanceof Term.Field || isDayOfField(each));
        if (inputs.size() != 1 || !inputs.getFirst().type().isTemporal()) {
            return Optional.empty();
        }
        Term input = inputs.getFirst();
        try {
            return valuesOf(input).flatMap(values -> choice(term, input, values));
        } catch (LaminaException e) {
            // It fails on a day that perhaps no row has.
            if (e.code() != ErrorCode.BAD_VALUE) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private static boolean isDayOfField(Term term) {
        return term.type().kind() == Kind.DATE
                && Terms.operandsOf(Operator.CAST, term).stream()
                        .anyMatch(cast ->
                                cast instanceof Term.Field && cast.type().isTemporal());
    }

    private Optional<Set<Object>> valuesOf(Term input) {
        if (!((input instanceof Term.Field ? input : input.operands().getFirst()) instanceof Term.Read read)) {
            return Optional.empty();
        }
        return block.parts().stream()
                .map(Block.Part::source)
                .filter(source -> source.id() == read.source())
                .findFirst()
                .flatMap(source -> engine.moments(((Source.Stored) source).table(), read.input(), input.type()));
    }

    private static Optional<Term> choice(Term term, Term input, Set<Object> values) {
        Term.Body function = Evaluators.of(term, List.of(input));
        Term otherwise = new Term.Constant(function.apply(new Object[1]), term.type());
        Map<Term, Set<List<@Nullable Object>>> byResult = new LinkedHashMap<>();
        for (Object value : values) {
            Term result = new Term.Constant(function.apply(new Object[] {value}), term.type());
            byResult.computeIfAbsent(result, _ -> new LinkedHashSet<>()).add(List.of(value));
            if (byResult.size() > MOST_RESULTS) {
                return Optional.empty();
            }
        }
        List<Term> operands = new ArrayList<>();
        byResult.forEach((result, days) -> operands.addAll(List.of(new Term.OneOf(List.of(input), days), result)));
        operands.add(otherwise);
        return values.isEmpty()
                ? Optional.empty()
                : Optional.of(new Term.Named(term.toString(), new Term.Builtin(Operator.CASE, operands, term.type())));
    }
}
