package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.NUMBER;

import java.util.Collections;
import java.util.Optional;
import java.util.function.Function;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.CellReader;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.Sparsity;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.eval.ValueOrder;
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Deferred;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.model.cube.Measure;
import org.lamina.semantic.RowGroups;

/** Sums, counts and extremes over a set. Empty values are skipped, and without a value the cell is taken. */
final class Totals {
    /** Sets the result of one row from the values from {@code start} to before {@code end}. */
    private interface Fold {
        void apply(Scalars results, int row, Scalars values, int start, int end);
    }

    private Totals() {}

    static void define(FunctionTable table) {
        table.function(
                "Sum", "set, number?", NUMBER, "The sum of a value over a set.", call -> fold(call, Totals::sum));
        table.function(
                "Avg",
                "set, number?",
                NUMBER,
                "The mean of the values that are not empty.",
                call -> fold(call, (results, row, values, start, end) -> {
                    sum(results, row, values, start, end);
                    if (!results.isEmpty(row)) {
                        results.setNumber(row, results.number(row) / countPresent(values, start, end));
                    }
                }));
        table.function(
                "Min", "set, value?", Category.VALUE, "The lowest value over a set.", call -> fold(call, extreme(-1)));
        table.function(
                "Max", "set, value?", Category.VALUE, "The highest value over a set.", call -> fold(call, extreme(1)));
        table.function(
                "Count",
                "set, EXCLUDEEMPTY|INCLUDEEMPTY?",
                NUMBER,
                "The number of tuples, or of those whose cell is not empty.",
                call -> call.hasSymbol("EXCLUDEEMPTY") ? countNonEmpty(call, call.set(0)) : count(call));
        table.property("Count", "set", NUMBER, "The number of tuples.", Totals::count);
        table.function(
                "DistinctCount",
                "set",
                NUMBER,
                "The number of different tuples whose cell is not empty.",
                call -> countNonEmpty(call, call.mapSet(call.set(0), set -> Deferred.of(set, TupleList::distinct))));
        table.function(
                "Aggregate",
                "set, tuple|number?",
                NUMBER,
                "A measure over a set, in the measure's own way: a distinct count counts each value once.",
                Totals::aggregate);
        table.function(
                "ValidMeasure",
                "tuple",
                NUMBER,
                "A cell, taken at the top of every hierarchy that its measure's facts lack.",
                Totals::validMeasure);
    }

    private static ScalarExpr fold(Call call, Fold fold) {
        SetExpr set = call.set(0);
        ScalarExpr value = call.over(set, 1);
        return over(call, set, value, fold).withSparsity(Sparsity.present(probe -> probe.presentOver(set, value)));
    }

    private static ScalarExpr over(Call call, SetExpr set, ScalarExpr value, Fold fold) {
        return call.toScalar(block -> {
            Tuples[] sets = set.evaluate(block);
            RowGroups alike = Walk.alike(block, set, sets, value);
            int[] rows = alike.firstRows();
            Scalars results = new Scalars(rows.length);
            call.walk(set)
                    .eachPresent(
                            block.select(rows),
                            Walk.select(sets, rows),
                            value,
                            (row, tuples, values, start) ->
                                    fold.apply(results, row, values, start, start + tuples.size()));
            return results.select(alike.groupOfRow());
        });
    }

    private static void sum(Scalars results, int row, Scalars values, int start, int end) {
        for (int part = start; part < end; part++) {
            results.add(row, values, part, false);
        }
    }

    private static int countPresent(Scalars values, int start, int end) {
        int count = 0;
        for (int part = start; part < end; part++) {
            count += values.isEmpty(part) ? 0 : 1;
        }
        return count;
    }

    private static Fold extreme(int sign) {
        return (results, row, values, start, end) -> {
            for (int part = start; part < end; part++) {
                if (!values.isEmpty(part)
                        && (results.isEmpty(row) || sign * ValueOrder.compare(values, part, results, row) > 0)) {
                    results.copy(row, values, part);
                }
            }
        };
    }

    private static ScalarExpr count(Call call) {
        SetExpr set = call.set(0);
        return call.toScalar(block -> {
            Tuples[] sets = set.evaluate(block);
            return Scalars.of(
                    sets.length,
                    row -> sets[row].count() < (double) Long.MAX_VALUE
                            ? (Object) (long) sets[row].count()
                            : (Object) sets[row].count());
        });
    }

    private static ScalarExpr countNonEmpty(Call call, SetExpr set) {
        return over(
                call,
                set,
                call.over(set, call.evaluation().cells().current()),
                (results, row, values, start, end) -> results.setWhole(row, countPresent(values, start, end)));
    }

    private static ScalarExpr aggregate(Call call) {
        SetExpr set = call.set(0);
        CellReader cells = call.evaluation().cells();
        boolean ofCell = !call.has(1) || (call.peek(1) instanceof TupleExpr tuple && isConstantOutside(tuple, set));
        ScalarExpr value = call.over(
                set,
                call.has(1)
                        ? (ScalarExpr) call.binder().convert(call.peek(1), Category.VALUE, call.node(1))
                        : cells.current());
        call.use(RefExpr.currentMember(call.space().measures()));
        Function<Block, Scalars> body = ofCell
                ? block ->
                        cells.rollup().aggregate(call.has(1) ? call.tuple(1).move(block) : block, set.evaluate(block))
                : block -> cells.rollup().combine(block, set.evaluate(block), value);
        return call.toScalar(body)
                .withSparsity(Sparsity.present(probe -> probe.presentOver(set, value)))
                .shared();
    }

    /** Whether a tuple is the same for all tuples of a set, and replaces none of their members. */
    private static boolean isConstantOutside(TupleExpr tuple, SetExpr set) {
        return Collections.disjoint(tuple.trees(), set.trees())
                && set.trees().stream()
                        .noneMatch(tree -> tuple.reads().get(tree.index())
                                && tuple.reads().cardinality() <= tuple.trees().size());
    }

    private static ScalarExpr validMeasure(Call call) {
        TupleExpr tuple = call.tuple(0);
        CellReader cells = call.evaluation().cells();
        Space space = call.space();
        call.use(cells.at(tuple));
        return call.toScalar(block -> {
            Block moved = tuple.move(block);
            Scalars values = new Scalars(block.size());
            for (int[] rows : new RowGroups(new int[][] {moved.column(0)}, moved.size()).rowsByGroup()) {
                Block part = moved.select(rows);
                Optional<Measure.Stored> measure = space.measures().storedMeasure(part.get(0, 0));
                for (Tree tree : space.trees()) {
                    if (measure.isPresent()
                            && !tree.isMeasures()
                            && !space.cube().relates(measure.get(), tree.view())) {
                        part = part.with(tree.index(), tree.view().hasAll() ? 0 : tree.defaultMember());
                    }
                }
                values.scatter(rows, cells.read(part));
            }
            return values;
        });
    }
}
