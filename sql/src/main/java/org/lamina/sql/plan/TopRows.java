package org.lamina.sql.plan;

import com.google.common.math.LongMath;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Operator;
import org.lamina.sql.block.Block;
import org.lamina.sql.block.SortKey;
import org.lamina.sql.block.Source;
import org.lamina.sql.run.Sorting;
import org.lamina.sql.run.Step;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.EngineTerms;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * The first few rows of a stored table in some order. One pass over the first sort key alone finds how far they reach, and
 * the engine then lists only the rows within that reach.
 */
final class TopRows {
    private static final long MOST_WANTED = 10_000;

    /** With no more columns than this, one pass over all of them is as quick. */
    private static final int FEW_COLUMNS = 2;

    private TopRows() {}

    /** Rows of the terms, among which are all that the source's limit lets through. */
    static Step candidates(Planner planner, Source.Derived source, Block input, List<Term> terms) {
        Step all = planner.select(input, terms);
        long wanted = LongMath.saturatedAdd(source.offset(), source.fetch());
        if (!planner.pushesDown()
                || source.order().isEmpty()
                || wanted == 0
                || wanted > MOST_WANTED
                || terms.size() <= FEW_COLUMNS) {
            return all;
        }
        SortKey key = source.order().get(0);
        Block folded = planner.fold(input.select(List.of(key.value())));
        if (!(folded.soleSource().orElse(null) instanceof Source.Stored stored)
                || !(folded.outputs().get(0) instanceof Term.Read)
                || !folded.conditions().stream().allMatch(condition -> EngineTerms.fits(condition, stored.id()))) {
            return all;
        }
        return new Step(() -> "Narrow to the first " + wanted + " by " + key, List.of(all), terms, () -> {
            Step keys = planner.select(input, List.of(key.value()));
            @Nullable
            Object[] last = Sorting.of(keys, List.of(key), wanted - 1, 1, planner.allowance)
                    .rows()
                    .get()
                    .next();
            return planner.select(last == null ? input : input.where(upTo(key, last[0])), terms)
                    .rows()
                    .get();
        });
    }

    /** The conditions for sorting no later than a value. */
    private static List<Term> upTo(SortKey key, @Nullable Object last) {
        Term early = key.nullsFirst() ? Terms.isNull(key.value()) : Terms.FALSE;
        if (last == null) {
            return key.nullsFirst() ? List.of(early) : List.of();
        }
        Operator comparison = key.descending() ? Operator.GREATER_OR_EQUAL : Operator.LESS_OR_EQUAL;
        return List.of(Conditions.any(List.of(
                early,
                Terms.call(
                        comparison,
                        key.value(),
                        new Term.Constant(last, key.value().type())))));
    }
}
