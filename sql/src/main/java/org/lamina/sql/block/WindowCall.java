package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.sql.dialect.SqlTypes;
import org.lamina.sql.dialect.UnfoldingRexBuilder;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * A function over a window.
 *
 * @param aggregate present when the function is an aggregate, which then holds the arguments
 * @param byRows whether the frame counts rows; otherwise rows that sort alike are in it or out of it together
 */
public record WindowCall(
        SqlKind kind,
        Optional<SetFunction> aggregate,
        List<Term> arguments,
        List<Term> partition,
        List<SortKey> order,
        boolean byRows,
        boolean skipsNulls,
        Bound lower,
        Bound upper,
        RexWindowExclusion exclusion,
        DataType type) {

    /** One end of a frame. */
    public sealed interface Bound {}

    public record Unbounded() implements Bound {}

    /** So many rows after the current one, or before it if negative. */
    public record Offset(long rows) implements Bound {}

    /** Where the sort key reaches a limit that is computed from the current row. Both have one type. */
    public record Reach(SortKey key, Term limit) implements Bound {}

    static WindowCall of(RexOver over, RexTerms terms) {
        RexWindow window = over.getWindow();
        List<SortKey> order = window.orderKeys.stream()
                .map(key -> new SortKey(
                        terms.of(key.left), key.getDirection().isDescending(), key.right.contains(SqlKind.NULLS_FIRST)))
                .toList();
        List<Term> arguments = new ArrayList<>(terms.of(over.getOperands()));
        DataType type = RexTerms.typeOf(over.getType());
        Optional<SetFunction> aggregate = Optional.empty();
        switch (over.getKind()) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> {}
            case LAG, LEAD -> {
                arguments.addAll(List.of(Terms.whole(1), Terms.nothing(type)).subList(arguments.size() - 1, 2));
                arguments.set(2, Terms.like(arguments.get(2), type));
            }
            default -> {
                aggregate = Optional.of(
                        SetFunction.of(over.getAggOperator(), over.isDistinct(), arguments, Terms.TRUE, List.of()));
                arguments = aggregate.get().arguments();
                type = aggregate.get().type();
            }
        }
        return new WindowCall(
                over.getKind(),
                aggregate,
                arguments,
                terms.of(window.partitionKeys),
                order,
                window.isRows(),
                over.ignoreNulls(),
                bound(window.getLowerBound(), window, order, terms),
                bound(window.getUpperBound(), window, order, terms),
                window.getExclude(),
                type);
    }

    /** Everything that it computes from a row. A frame's limits read no more than the sort key does. */
    public List<Term> terms() {
        return Block.concat(Block.concat(arguments, partition), SortKey.values(order));
    }

    private static Bound bound(RexWindowBound bound, RexWindow window, List<SortKey> order, RexTerms terms) {
        RexNode offset = bound.getOffset();
        if (offset == null) {
            return bound.isUnbounded() ? new Unbounded() : new Offset(0);
        }
        if (window.isRows()) {
            long rows = Math.min(Blocks.count(terms.of(offset)), Integer.MAX_VALUE);
            return new Offset(bound.isPreceding() ? -rows : rows);
        }
        if (!(terms.of(offset) instanceof Term.Constant)) {
            throw Mistakes.invalid("The size of a frame must be a constant.");
        }
        SortKey key = order.get(0);
        boolean adding = bound.isPreceding() == key.descending();
        Term limit = key.value().type().isTemporal()
                ? terms.of(new UnfoldingRexBuilder()
                        .makeCall(
                                SqlTypes.nullable(DataType.TIMESTAMP),
                                adding ? SqlStdOperatorTable.PLUS : SqlStdOperatorTable.MINUS,
                                List.of(window.orderKeys.get(0).left, offset)))
                : Terms.call(adding ? Operator.ADD : Operator.SUBTRACT, key.value(), terms.of(offset));
        return new Reach(new SortKey(Terms.like(key.value(), limit.type()), key.descending(), key.nullsFirst()), limit);
    }

    @Override
    public String toString() {
        return aggregate.map(String::valueOf).orElseGet(() -> Terms.spell(kind.name(), arguments)) + " over "
                + partition + " by " + order;
    }
}
