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
import java.util.function.Function;
import java.util.function.Supplier;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.Sparsity;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Deferred;
import org.lamina.mdx.space.Existence;
import org.lamina.mdx.space.Listings;
import org.lamina.mdx.space.RowGroups;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Notation;
import org.lamina.model.cube.Measure;
import org.lamina.model.error.Suggestions;
import org.lamina.model.expression.Aggregator;

/** Keeps the tuples that meet a condition, have cells, or exist with others. */
final class Filters {
    private Filters() {}

    static void define(FunctionTable table) {
        table.function("Filter", "set, logical", SET, "The tuples for which a condition holds.", Filters::filter);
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
                Filters::nonEmptyCrossJoin);
        table.function(
                "Exists",
                "set, set",
                SET,
                "The tuples that are above, below or equal to one of the second set, or share a row of a dimension with it.",
                Filters::exists);
        table.function(
                "Exists",
                "set, set?, text",
                SET,
                "The tuples that have facts in a measure group, with at least one tuple of the second set if there is one.",
                Filters::existsInGroup);
        table.define(
                Notation.PREFIX,
                "EXISTING",
                "set",
                SET,
                "The tuples that exist with the current members of their dimensions.",
                Filters::existing);
        table.function(
                "LastNonEmpty",
                "set, value",
                Category.MEMBER,
                "The last member of a set at which a measure is not empty.",
                Filters::lastNonEmpty);
    }

    private static SetExpr filter(Call call) {
        SetExpr set = call.set(0);
        ScalarExpr condition = call.over(set, 1);
        Walk walk = call.walk(set);
        return call.toSet(
                set.trees(),
                block -> walk.deferIfLarge(
                        block,
                        walk.candidates(block, set.evaluate(block), condition, Sparsity.Outcome.TRUE),
                        (context, sets) -> keep(walk, context, sets, condition::evaluate, true)));
    }

    private static TupleList[] keep(
            Walk walk, Block block, TupleList[] sets, Function<Block, Scalars> test, boolean ifTrue) {
        TupleList[] kept = new TupleList[sets.length];
        walk.each(
                block,
                sets,
                test,
                (row, tuples, values, start) -> kept[row] =
                        tuples.filter(each -> ifTrue ? values.isTrue(start + each) : !values.isEmpty(start + each)));
        return kept;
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
                    ? keep(
                            walk,
                            context,
                            SetExpr.lists(evaluation.sieve().narrow(context, own, cell, PRESENT, List.of(other))),
                            inner -> anyPresent(walk, inner, SetExpr.repeat(other, inner.size()), cell),
                            true)
                    : keep(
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
        ScalarExpr cell = call.over(product, evaluation.cells().current());
        boolean isListing = product.isListing();
        // The measures that the statement names are known only once all of it is bound.
        Supplier<Tuples> markers = Suppliers.memoize(() -> product.trees().contains(space.measures())
                ? TupleList.UNIT
                : markers(space, queryMeasures(evaluation)));
        return call.toSet(product.trees(), block -> {
                    Tuples[] sets = product.evaluate(block);
                    Block context = block;
                    Optional<Tuples> sorted =
                            space.followsMondrian() && isListing ? Listings.inLevelOrder(sets[0]) : Optional.empty();
                    if (sorted.isPresent()) {
                        Arrays.fill(sets, sorted.get());
                    } else if (space.followsMondrian()) {
                        context = evaluation.slicer().repeat(block.size());
                    }
                    return nonEmpty(evaluation, context, sets, SetExpr.repeat(markers.get(), block.size()), cell);
                })
                .listing(isListing);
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

    private static SetExpr exists(Call call) {
        SetExpr set = call.set(0);
        Existence existence = call.evaluation().existence();
        boolean acrossHierarchies = !call.space().followsMondrian();
        return Constructors.combine(
                call,
                List.of(set, call.set(1)),
                set.trees(),
                both -> Deferred.of(both.get(0), list -> {
                    TupleList related = Existence.related(list, both.get(1).list());
                    return acrossHierarchies
                            ? existence.existing(related, List.of(both.get(1).list()))
                            : related;
                }));
    }

    private static SetExpr existing(Call call) {
        SetExpr set = call.set(0);
        Space space = call.space();
        List<Tree> trees = space.trees().stream()
                .filter(tree -> !tree.isMeasures()
                        && (set.trees().isEmpty() || !Collections.disjoint(space.dimensionOf(tree), set.trees())))
                .toList();
        trees.forEach(tree -> call.use(RefExpr.currentMember(tree)));
        return call.toSet(set.trees(), block -> {
            Tuples[] sets = set.evaluate(block);
            Arrays.setAll(sets, row -> {
                List<TupleList> current = currentMembers(call.evaluation(), trees, block.row(row));
                return Deferred.of(
                        sets[row],
                        list -> call.evaluation()
                                .existence()
                                .existing(current.stream().reduce(list, Existence::related), current));
            });
            return sets;
        });
    }

    /** What a context has in some trees, with the tuples of its compound members and subselects. */
    private static List<TupleList> currentMembers(Evaluation evaluation, List<Tree> trees, int[] members) {
        List<TupleList> current = new ArrayList<>();
        for (Tree tree : trees) {
            if (members[tree.index()] >= 0 && !tree.isAll(members[tree.index()])) {
                current.add(TupleList.of(tree, members[tree.index()]));
            }
        }
        evaluation.facts().filters(members).stream()
                .map(filter -> filter.project(
                        filter.trees().stream().filter(trees::contains).toList()))
                .filter(filter -> filter.arity() > 0)
                .forEach(current::add);
        return current;
    }

    private static Expr lastNonEmpty(Call call) {
        SetExpr set = call.set(0);
        ScalarExpr value = call.over(set, 1);
        SetExpr present =
                call.toSet(set.trees(), block -> keep(call.walk(set), block, set.lists(block), value::evaluate, false));
        return Positions.toTuple(
                call,
                set.trees(),
                call.reads(),
                block -> Arrays.stream(present.lists(block))
                        .map(list -> Positions.tupleAt(set, list, list.size() - 1))
                        .toArray(long[][]::new));
    }
}
