package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexSubQuery;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.term.Term;

/**
 * Subqueries in expressions. One that reads no outer row runs once and becomes a constant or a list, which the engine can
 * filter by. One that is tied to the outer row by equalities runs once too. Any other runs once for each outer value.
 */
final class Subqueries {
    private final Execution execution;
    private final IdentityHashMap<RelNode, List<@Nullable Object[]>> results = new IdentityHashMap<>();

    Subqueries(Execution execution) {
        this.execution = execution;
    }

    Term term(RexSubQuery subquery, RexTerms terms, Blocks blocks) {
        SubqueryTest test = new SubqueryTest(subquery);
        List<Term> operands = terms.of(subquery.getOperands());
        List<RexFieldAccess> outer = OuterFields.of(subquery.rel);
        Supplier<Block> input = () -> test.input(blocks.of(subquery.rel), blocks);
        if (outer.isEmpty()) {
            List<@Nullable Object[]> known = results.get(subquery.rel);
            if (known == null) {
                known = execution.keptRows(input.get());
                results.put(subquery.rel, known);
            }
            return test.term(operands, known);
        }
        List<RexFieldAccess> unknown = outer.stream()
                .filter(field -> !blocks.knows(OuterFields.variable(field).id))
                .toList();
        return unknown.isEmpty()
                ? test.term(operands, execution.rows(input.get()))
                : correlated(test, operands, unknown, terms.inputs(), blocks);
    }

    private Term correlated(
            SubqueryTest test, List<Term> operands, List<RexFieldAccess> fields, List<Term> row, Blocks blocks) {
        fields.forEach(field -> OuterFields.checkFits(field, row));
        List<Integer> positions = fields.stream()
                .map(field -> field.getField().getIndex())
                .distinct()
                .toList();
        Function<List<Term>, Blocks> inside = outerRow -> {
            Blocks bound = blocks;
            for (RexFieldAccess field : fields) {
                bound = bound.within(OuterFields.variable(field).id, outerRow);
            }
            return bound;
        };
        Optional<KeyedSubquery> keyed =
                execution.stars().flatMap(_ -> KeyedSubquery.of(test.subquery().rel, inside.apply(row)));
        if (keyed.isPresent()) {
            return keyed.get().term(test, operands, execution);
        }
        return test.perValue(operands, positions.stream().map(row::get).toList(), values -> {
            List<Term> constants = new ArrayList<>(row);
            for (int i = 0; i < positions.size(); i++) {
                constants.set(
                        positions.get(i),
                        new Term.Constant(
                                values.get(i), row.get(positions.get(i)).type()));
            }
            Blocks bound = inside.apply(constants);
            return execution.rows(test.input(bound.of(test.subquery().rel), bound));
        });
    }
}
