package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.SET;
import static org.lamina.mdx.eval.Sparsity.Outcome.PRESENT;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Existence;
import org.lamina.mdx.space.Listings;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.model.cube.Measure;
import org.lamina.model.error.Suggestions;
import org.lamina.model.expression.Aggregator;
import org.lamina.semantic.RowGroups;

/** Keeps the tuples that have cells or facts. */
final class Emptiness {
    private Emptiness() {}

    static void define(FunctionTable table) {
        table.function(
                "NonEmpty",
                "set, set?",
                SET,
                "The tuples whose cell is not empty, with at least one tuple of the second set if there is one.",
                call -> nonEmpty(call, call.evaluation().cells().current()));
        table.function(
                "NonEmptyCrossJoin",
                "set, set...",
                SET,
                "The tuples of a cross join that have facts for a measure of the query.",
                Emptiness::nonEmptyCrossJoin);
        table.function(
                "Exists",
                "set, set?, text",
                SET,
                "The tuples that have facts in a measure group, with at least one tuple of the second set if there is one.",
                Emptiness::existsInGroup);
    }

    private static SetExpr nonEmpty(Call call, ScalarExpr cell) {
        SetExpr set = call.set(0);
        SetExpr others = call.has(1)
                ? call.set(1)
                : new SetExpr(List.of(), new BitSet(), block -> SetExpr.repeat(TupleList.UNIT, block.size()));
        call.over(set, cell);
        return call.toSet(
                set.trees(),
                block -> nonEmpty(call.evaluation(), block, set.evaluate(block), others.evaluate(block), cell));
    }

    private static Tuples[] nonEmpty(
            Evaluation evaluation, Block block, Tuples[] sets, Tuples[] others, ScalarExpr cell) {
        Walk walk = new Walk(evaluation);
        Tuples[] results = new Tuples[sets.length];
        for (int[] rows : RowGroups.byIdentity(others).rowsByGroup()) {
            Tuples other = others[rows[0]];
            Block context = block.select(rows);
            Tuples[] own = Walk.select(sets, rows);
            List<Tree> trees = Arrays.stream(own)
                    .flatMap(set -> set.trees().stream())
                    .distinct()
                    .toList();
            TupleList[] kept = Collections.disjoint(trees, other.trees())
                    ? Filters.keep(
                            walk,
                            context,
                            SetExpr.lists(evaluation.sieve().narrow(context, own, cell, PRESENT, List.of(other))),
                            inner -> anyPresent(walk, inner, SetExpr.repeat(other, inner.size()), cell),
                            true)
                    : Filters.keep(
                            walk,
                            context,
                            SetExpr.lists(own),
                            inner -> anyPresentWithin(walk, inner, trees, other.list(), cell),
                            true);
            for (int i = 0; i < rows.length; i++) {
                results[rows[i]] = kept[i];
            }
        }
        return results;
    }

    private static Scalars anyPresent(Walk walk, Block block, Tuples[] others, ScalarExpr cell) {
        Scalars found = new Scalars(block.size());
        walk.eachPresent(block, others, cell, (row, tuples, values, start) -> {
            int part = 0;
            while (part < tuples.size() && values.isEmpty(start + part)) {
                part++;
            }
            found.setLogical(row, part < tuples.size());
        });
        return found;
    }

    /** In a hierarchy that both sets have, the cell is at the lower of the two members. */
    private static Scalars anyPresentWithin(
            Walk walk, Block block, List<Tree> trees, TupleList others, ScalarExpr cell) {
        Tuples[] sets = new Tuples[block.size()];
        Arrays.setAll(sets, row -> {
            TupleList own = new TupleList(
                    trees,
                    trees.stream()
                            .map(tree -> new int[] {block.get(tree.index(), row)})
                            .toArray(int[][]::new),
                    1);
            TupleList related = Existence.related(others, own);
            for (int position = 0; position < others.arity(); position++) {
                Tree tree = others.trees().get(position);
                int member = block.get(tree.index(), row);
                if (trees.contains(tree)) {
                    related = related.withColumn(
                            position,
                            Arrays.stream(related.column(position))
                                    .map(other -> tree.covers(other, member) ? member : other)
                                    .toArray());
                }
            }
            return related;
        });
        return anyPresent(walk, block, sets, cell);
    }

    /**
     * Mondrian has its database join listings that are each of one level, which sorts them. Other sets it keeps in their
     * order, but tests under the WHERE clause alone. Saved reports rely on both.
     */
    private static SetExpr nonEmptyCrossJoin(Call call) {
        Evaluation evaluation = call.evaluation();
        Space space = call.space();
        SetExpr product = Constructors.crossJoin(call);
        call.over(product, evaluation.cells().current());
        // What the statement names is known only once all of it is bound.
        Supplier<Tuples> markers = Suppliers.memoize(() -> product.trees().contains(space.measures())
                ? TupleList.UNIT
                : markers(space, queryMeasures(evaluation)));
        return call.toSet(product.trees(), block -> {
                    Tuples[] sets = product.evaluate(block);
                    Set<Tree> ignored =
                            space.followsMondrian() ? call.binder().scope().steppedTimes() : Set.of();
                    Optional<Tuples> sorted = space.followsMondrian() && product.isListing() && ignored.isEmpty()
                            ? Listings.inLevelOrder(sets[0])
                            : Optional.empty();
                    sorted.ifPresent(all -> Arrays.fill(sets, all));
                    Block context = space.followsMondrian() && sorted.isEmpty()
                            ? evaluation.slicer().repeat(block.size())
                            : block;
                    return nonEmpty(
                            evaluation,
                            context,
                            sets,
                            SetExpr.repeat(markers.get(), block.size()),
                            atAnyTime(evaluation, ignored));
                })
                .listing(product.isListing());
    }

    /** The cell over all members of some trees, since a formula that steps there can fill a period without facts. */
    private static ScalarExpr atAnyTime(Evaluation evaluation, Set<Tree> trees) {
        List<RefExpr> totals = new ArrayList<>();
        for (Tree tree : trees) {
            int total = tree.isAll(0)
                    ? 0
                    : tree.add(new Added.Compound(TupleList.of(tree, tree.children(Tree.NULL)), false));
            totals.add(RefExpr.constant(Category.MEMBER, tree, total));
        }
        return totals.isEmpty()
                ? evaluation.cells().current()
                : evaluation.cells().at(TupleExpr.of(totals));
    }

    private static Collection<Measure.Stored> queryMeasures(Evaluation evaluation) {
        if (!evaluation.facts().named().isEmpty()) {
            return evaluation.facts().named();
        }
        return evaluation.space().cube().defaultMeasure() instanceof Measure.Stored stored
                ? List.of(stored)
                : storedMeasures(evaluation.space());
    }

    private static List<Measure.Stored> storedMeasures(Space space) {
        return Streams.stream(Iterables.filter(space.cube().measures(), Measure.Stored.class))
                .toList();
    }

    /** For each fact table of some measures, a measure that shows where it has rows. */
    private static TupleList markers(Space space, Collection<Measure.Stored> measures) {
        Map<String, Measure.Stored> byGroup = new LinkedHashMap<>();
        measures.stream()
                .sorted(Comparator.comparing(
                        measure -> measure.aggregation().aggregator() == Aggregator.DISTINCT_COUNT))
                .forEach(measure -> byGroup.putIfAbsent(measure.cube(), measure));
        return TupleList.of(
                space.measures(),
                byGroup.values().stream().mapToInt(space::factMarker).toArray());
    }

    private static SetExpr existsInGroup(Call call) {
        Space space = call.space();
        if (!call.scalar(2).isLiteral()) {
            throw call.error("The measure group must be written out.");
        }
        String group = String.valueOf(call.scalar(2).literal());
        List<Measure.Stored> measures = storedMeasures(space).stream()
                .filter(measure -> measure.cube().equalsIgnoreCase(group)
                        || space.cube().facts(measure).table().equalsIgnoreCase(group))
                .toList();
        if (measures.isEmpty()) {
            throw call.error("There is no measure group '" + group + "'."
                    + Suggestions.didYouMean(
                            group,
                            storedMeasures(space).stream()
                                    .map(Measure.Stored::cube)
                                    .toList()));
        }
        RefExpr marker = RefExpr.constant(
                Category.MEMBER, space.measures(), markers(space, measures).member(0, 0));
        return nonEmpty(call, call.evaluation().cells().at(TupleExpr.of(List.of(marker))));
    }
}
