package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** An ASOF join. Its right side runs at once and is held in order; each left row then looks its nearest row up. */
record NearestJoin(Blocks blocks, Execution execution) {
    private static final String NAME = "ASOF";
    private static final Set<Operator> COMPARISONS =
            Set.of(Operator.EQUAL, Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL);

    /** Of right rows that are equally near the least is taken, so that the order of rows does not show. */
    private static final Comparator<@Nullable Object[]> TIES = (one, other) -> Arrays.compare(one, other, Values.ORDER);

    Block of(AsofJoin join) {
        Block left = blocks.of(join.getLeft());
        Block right = blocks.of(join.getRight());
        int id = execution.newId();
        List<Term> columns = Terms.slots(id, right.outputs());
        RexTerms terms = blocks.terms(Block.concat(left.outputs(), columns));
        List<Sides> conditions = new ArrayList<>();
        for (RexNode equality : RelOptUtil.conjunctions(join.getCondition())) {
            conditions.add(Sides.of(terms.of(equality), id));
        }
        if (conditions.stream().anyMatch(sides -> sides.operator() != Operator.EQUAL)) {
            throw Mistakes.unsupported("anything but equalities after the ON of an ASOF join");
        }
        Sides match = Sides.of(terms.of(join.getMatchCondition()), id);
        conditions.add(match);

        Map<List<Object>, NavigableMap<Object, @Nullable Object[]>> index = index(
                execution.keptRows(right),
                Evaluators.row(conditions.stream().map(Sides::right).toList(), columns));
        List<Term> probe = conditions.stream().map(Sides::left).toList();
        Function<@Nullable Object[], Optional<@Nullable Object[]>> nearest = values -> complete(values)
                .flatMap(key -> Optional.ofNullable(index.get(key.subList(0, key.size() - 1)))
                        .flatMap(rows -> match.nearest(rows, key.getLast())));
        List<Term> outputs = new ArrayList<>(left.outputs());
        for (int position = 0; position < columns.size(); position++) {
            int column = position;
            Term.Body value =
                    values -> nearest.apply(values).map(row -> row[column]).orElse(null);
            outputs.add(
                    new Term.Computed(NAME, value, probe, columns.get(column).type()));
        }
        Term met = new Term.Computed(NAME, values -> nearest.apply(values).isPresent(), probe, DataType.BOOLEAN);
        return left.where(join.getJoinType() == JoinRelType.LEFT_ASOF ? List.of() : List.of(met))
                .select(outputs);
    }

    /** By the values of the equalities, and then by the value of the match condition. */
    private Map<List<Object>, NavigableMap<Object, @Nullable Object[]>> index(
            List<@Nullable Object[]> rows, UnaryOperator<@Nullable Object[]> keyOf) {
        Map<List<Object>, NavigableMap<Object, @Nullable Object[]>> index = new HashMap<>();
        for (@Nullable Object[] row : rows) {
            @Nullable Object[] values = keyOf.apply(row);
            execution.keep(values);
            complete(values)
                    .ifPresent(key -> index.computeIfAbsent(
                                    key.subList(0, key.size() - 1), _ -> new TreeMap<>(Values::compare))
                            .merge(key.getLast(), row, (one, other) -> TIES.compare(one, other) <= 0 ? one : other));
        }
        return index;
    }

    /** Empty if a value is NULL, which meets nothing. */
    private static Optional<List<Object>> complete(@Nullable Object[] values) {
        List<Object> known = new ArrayList<>();
        for (Object value : values) {
            if (value == null) {
                return Optional.empty();
            }
            known.add(value);
        }
        return Optional.of(known);
    }

    /** A comparison of the left row with the right, whose values have one type. */
    private record Sides(Term left, Operator operator, Term right, boolean swapped) {
        static Sides of(Term condition, int rightSource) {
            if (condition instanceof Term.Builtin comparison && COMPARISONS.contains(comparison.operator())) {
                List<Term> sides = Terms.alike(comparison.operands());
                boolean swapped = sides.getFirst().reads(rightSource);
                Term left = sides.get(swapped ? 1 : 0);
                Term right = sides.get(swapped ? 0 : 1);
                if (!left.reads(rightSource) && right.readsOnly(rightSource)) {
                    return new Sides(left, comparison.operator(), right, swapped);
                }
            }
            throw Mistakes.unsupported("the condition " + condition + " in an ASOF join");
        }

        Optional<@Nullable Object[]> nearest(NavigableMap<Object, @Nullable Object[]> rows, Object value) {
            boolean earlier = (operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL) != swapped;
            boolean inclusive = operator == Operator.LESS_OR_EQUAL || operator == Operator.GREATER_OR_EQUAL;
            return Optional.ofNullable(
                            earlier
                                    ? rows.headMap(value, inclusive).lastEntry()
                                    : rows.tailMap(value, inclusive).firstEntry())
                    .map(Map.Entry::getValue);
        }
    }
}
