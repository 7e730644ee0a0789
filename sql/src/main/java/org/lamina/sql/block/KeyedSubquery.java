package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * A subquery that picks its rows by equalities with the outer row, rewritten to give the rows for all outer rows at once.
 *
 * @param inner the keys in terms of the block, each of the type of its outer key
 * @param overNothing for an aggregate, its block for a key that no row has
 */
record KeyedSubquery(Block block, List<Term> inner, List<Term> outer, Optional<Block> overNothing) {
    /** Empty unless the subquery is a WHERE clause with those equalities under at most one aggregate of all its rows. */
    static Optional<KeyedSubquery> of(RelNode node, Blocks blocks) {
        if (node instanceof Filter filter && OuterFields.of(filter.getInput()).isEmpty()) {
            return of(filter, blocks);
        }
        if (node instanceof Project project
                && project.getProjects().stream().allMatch(KeyedSubquery::isLocal)
                && !project.containsOver()) {
            UnaryOperator<Block> select =
                    input -> input.select(blocks.terms(input.outputs()).of(project.getProjects()));
            return of(project.getInput(), blocks)
                    .map(keyed -> new KeyedSubquery(
                            select.apply(keyed.block), keyed.inner, keyed.outer, keyed.overNothing.map(select)));
        }
        if (node instanceof Aggregate aggregate && aggregate.getGroupCount() == 0) {
            return of(aggregate.getInput(), blocks)
                    .filter(keyed -> keyed.overNothing.isEmpty())
                    .map(keyed -> keyed.grouped(aggregate, blocks));
        }
        return Optional.empty();
    }

    private static Optional<KeyedSubquery> of(Filter filter, Blocks blocks) {
        List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
        if (!conjuncts.stream().allMatch(conjunct -> isLocal(conjunct) || innerSide(conjunct) >= 0)) {
            return Optional.empty();
        }
        Block block = blocks.of(filter.getInput());
        RexTerms terms = blocks.terms(block.outputs());
        List<Term> inner = new ArrayList<>();
        List<Term> outer = new ArrayList<>();
        for (RexNode conjunct : conjuncts) {
            if (isLocal(conjunct)) {
                block = block.where(Conditions.required(terms.of(conjunct)));
            } else {
                List<Term> sides = Terms.alike(terms.of(((RexCall) conjunct).getOperands()));
                inner.add(sides.get(innerSide(conjunct)));
                outer.add(sides.get(1 - innerSide(conjunct)));
            }
        }
        List<Term> present =
                inner.stream().map(key -> Terms.not(Terms.isNull(key))).toList();
        return Optional.of(new KeyedSubquery(block.where(present), inner, outer, Optional.empty()));
    }

    private static boolean isLocal(RexNode expression) {
        return OuterFields.of(expression).isEmpty();
    }

    /** Which side of an equality between the subquery's row and the outer one is the subquery's, or -1. */
    private static int innerSide(RexNode conjunct) {
        if (conjunct.isA(SqlKind.EQUALS) && RexUtil.SubQueryFinder.find(conjunct) == null) {
            List<RexNode> sides = ((RexCall) conjunct).getOperands();
            for (int side = 0; side < 2; side++) {
                if (isLocal(sides.get(side)) && !RexUtil.containsInputRef(sides.get(1 - side))) {
                    return side;
                }
            }
        }
        return -1;
    }

    private KeyedSubquery grouped(Aggregate aggregate, Blocks blocks) {
        Block grouped = blocks.aggregate(aggregate, block, inner);
        int width = aggregate.getAggCallList().size();
        return new KeyedSubquery(
                grouped.select(grouped.outputs().subList(0, width)),
                grouped.outputs().subList(width, grouped.outputs().size()),
                outer,
                Optional.of(blocks.aggregate(aggregate, block.where(List.of(Terms.FALSE)), List.of())));
    }

    Term term(SubqueryTest test, List<Term> operands, Execution execution) {
        if (test.subquery().isA(SqlKind.EXISTS) && overNothing.isEmpty()) {
            Source.Grouped keys = new Source.Grouped(execution.newId(), block, inner, List.of());
            Set<List<@Nullable Object>> found = new HashSet<>();
            execution
                    .keptRows(Block.of(keys, Terms.slots(keys.id(), inner)))
                    .forEach(row -> found.add(Arrays.asList(row)));
            return Terms.folded(new Term.OneOf(outer, found));
        }
        int width = block.outputs().size();
        Map<List<@Nullable Object>, List<@Nullable Object[]>> byKey = new HashMap<>();
        for (@Nullable Object[] row : execution.keptRows(block.select(Block.concat(block.outputs(), inner)))) {
            byKey.computeIfAbsent(Arrays.asList(row).subList(width, row.length), key -> new ArrayList<>())
                    .add(row);
        }
        List<@Nullable Object[]> otherwise = overNothing.map(execution::rows).orElse(List.of());
        return test.perValue(operands, outer, key -> byKey.getOrDefault(key, otherwise));
    }
}
