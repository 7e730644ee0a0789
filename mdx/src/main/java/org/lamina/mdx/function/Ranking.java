package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.SET;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.Shared;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.eval.ValueOrder;
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;

/** The best and worst tuples of a set, and the place of one among them. Empty values rank lowest. */
final class Ranking {
    private static final double WHOLE_PERCENT = 100;

    private Ranking() {}

    static void define(FunctionTable table) {
        for (boolean top : new boolean[] {true, false}) {
            String end = top ? "Top" : "Bottom";
            String which = top ? "highest" : "lowest";
            table.function(
                    end + "Count",
                    "set, number, number?",
                    SET,
                    "So many tuples with the " + which + " values or, without a value, the " + (top ? "first" : "last")
                            + " ones.",
                    call -> call.has(2)
                            ? count(call, top)
                            : Positions.slice(call, ScalarExpr.literal(0L), call.scalar(1), !top));
            table.function(
                    end + "Sum",
                    "set, number, number",
                    SET,
                    "The fewest tuples with the " + which + " values that add up to an amount.",
                    call -> until(call, top, false));
            table.function(
                    end + "Percent",
                    "set, number, number",
                    SET,
                    "The fewest tuples with the " + which + " values that add up to a percentage of the total.",
                    call -> until(call, top, true));
        }
        table.function(
                "Rank",
                "tuple, set, number?",
                Category.INTEGER,
                "The position of a tuple in a set, from 1, or 0 if it is not there. With a value, 1 more than the number of tuples whose value is higher.",
                call -> call.has(2) ? rankByValue(call) : rankByPosition(call));
    }

    private static SetExpr count(Call call, boolean top) {
        SetExpr set = call.set(0);
        ScalarExpr count = call.scalar(1);
        ScalarExpr value = call.over(set, 2);
        return call.toSet(set.trees(), block -> {
            Tuples[] sets = set.evaluate(block);
            Scalars counts = count.evaluate(block);
            Tuples[] results = new Tuples[sets.length];
            call.walk(set).eachPresent(block, sets, value, (row, tuples, values, start) -> {
                int wanted = Math.max(0, (int) counts.number(row));
                long[] keys = ValueOrder.keys(values, start, tuples.size(), top);
                int present = 0;
                for (int each = 0; each < keys.length; each++) {
                    keys[each] = values.isEmpty(start + each) ? Long.MAX_VALUE : keys[each];
                    present += values.isEmpty(start + each) ? 0 : 1;
                }
                TupleList ranked = tuples.select(ValueOrder.first(keys, Math.min(wanted, present)));
                // The walk may have skipped tuples without facts, so those are taken from the set itself.
                int emptyWanted = top ? wanted - ranked.size() : wanted;
                TupleList empty = emptyWanted == 0
                        ? TupleList.EMPTY
                        : sets[row]
                                .slice(0, (long) emptyWanted + present)
                                .without(tuples.filter(each -> !values.isEmpty(start + each)));
                results[row] = TupleList.concat(top ? List.of(ranked, empty) : List.of(empty, ranked))
                        .slice(0, wanted);
            });
            return results;
        });
    }

    private static SetExpr until(Call call, boolean top, boolean percent) {
        SetExpr set = call.set(0);
        ScalarExpr target = call.scalar(1);
        ScalarExpr value = call.over(set, 2);
        return call.toSet(set.trees(), block -> {
            Scalars targets = target.evaluate(block);
            Tuples[] results = new Tuples[block.size()];
            call.walk(set).each(block, set.lists(block), value::evaluate, (row, tuples, values, start) -> {
                int[] order = ValueOrder.sort(values, start, tuples.size(), top);
                boolean alike = percent && Arrays.stream(order).allMatch(each -> values.isEmpty(start + each));
                double[] running = new double[order.length + 1];
                for (int place = 0; place < order.length; place++) {
                    running[place + 1] = running[place] + (alike ? 1 : values.number(start + order[place]));
                }
                double scale = percent ? WHOLE_PERCENT : 1;
                double total = percent ? running[order.length] : 1;
                int taken = percent && targets.number(row) >= WHOLE_PERCENT ? order.length : 0;
                while (taken < order.length && !(running[taken] / total * scale >= targets.number(row))) {
                    taken++;
                }
                results[row] = tuples.select(Arrays.copyOf(order, taken));
            });
            return results;
        });
    }

    private static ScalarExpr rankByPosition(Call call) {
        TupleExpr tuple = call.tuple(0);
        SetExpr set = call.set(1);
        return call.toScalar(block -> {
                    long[][] tuples = tuple.evaluate(block);
                    TupleList[] sets = set.lists(block);
                    return Scalars.of(
                            block.size(),
                            row -> TupleExpr.isNull(tuples, row)
                                    ? null
                                    : sets[row].indexOf(TupleExpr.tuple(tuples, row)) + 1);
                })
                .shared();
    }

    private static ScalarExpr rankByValue(Call call) {
        TupleExpr tuple = call.tuple(0);
        SetExpr set = call.set(1);
        ScalarExpr value = call.over(set, 2);
        ScalarExpr own = call.use(call.evaluation().cells().moved(asInSet(call, tuple, set), value));
        BitSet reads = Walk.outerReads(set, value);
        reads.or(set.reads());
        Shared<double[]> sortedValues = new Shared<>(
                call.evaluation(),
                reads,
                block -> Statistics.present(call.walk(set), block, set, value, true),
                double[][]::new,
                values -> 2.0 * values.length);
        return call.toScalar(block -> {
                    long[][] tuples = tuple.evaluate(block);
                    double[][] others = sortedValues.apply(block);
                    Scalars values = own.evaluate(block);
                    Scalars ranks = new Scalars(block.size());
                    for (int row = 0; row < block.size(); row++) {
                        if (!TupleExpr.isNull(tuples, row)) {
                            ranks.setWhole(
                                    row,
                                    1
                                            + (values.isEmpty(row)
                                                    ? others[row].length
                                                    : countAbove(others[row], values.number(row))));
                        }
                    }
                    return ranks;
                })
                .shared();
    }

    /** Under a subselect one member may come limited or not, and it is ranked by the value that it has in the set. */
    private static TupleExpr asInSet(Call call, TupleExpr tuple, SetExpr set) {
        BitSet reads = (BitSet) tuple.reads().clone();
        reads.or(set.reads());
        return new TupleExpr(
                tuple.trees(),
                reads,
                block -> {
                    long[][] columns = tuple.evaluate(block);
                    if (call.evaluation().subcube().selections().isEmpty()) {
                        return columns;
                    }
                    TupleList[] sets = set.lists(block);
                    long[][] tuples = new long[block.size()][];
                    Arrays.setAll(tuples, row -> {
                        long[] own = TupleExpr.tuple(columns, row);
                        int place = TupleExpr.isNull(columns, row) ? -1 : sets[row].indexOf(own);
                        for (int position = 0; place >= 0 && position < own.length; position++) {
                            own[position] = Ref.of(sets[row].trees().get(position), sets[row].member(position, place));
                        }
                        return own;
                    });
                    return TupleExpr.columns(tuples);
                },
                List.of());
    }

    private static int countAbove(double[] ascending, double value) {
        int low = 0;
        int high = ascending.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Double.compare(ascending[middle] + 0.0, value + 0.0) > 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return ascending.length - low;
    }
}
