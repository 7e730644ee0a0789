package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.SET;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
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
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Deferred;
import org.lamina.mdx.space.Existence;
import org.lamina.mdx.space.Filter;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Notation;

/** Keeps the tuples that meet a condition, or exist with others. */
final class Filters {
    private Filters() {}

    static void define(FunctionTable table) {
        table.function("Filter", "set, logical", SET, "The tuples for which a condition holds.", Filters::filter);
        table.function(
                "Exists",
                "set, set",
                SET,
                "The tuples that are above, below or equal to one of the second set, or share a row of a dimension with it.",
                Filters::exists);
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

    static TupleList[] keep(Walk walk, Block block, TupleList[] sets, Function<Block, Scalars> test, boolean ifTrue) {
        TupleList[] kept = new TupleList[sets.length];
        walk.each(
                block,
                sets,
                test,
                (row, tuples, values, start) -> kept[row] =
                        tuples.filter(each -> ifTrue ? values.isTrue(start + each) : !values.isEmpty(start + each)));
        return kept;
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
                    TupleList others = both.get(1).list();
                    TupleList related = Existence.related(list, others);
                    if (acrossHierarchies) {
                        return existence.existing(related, List.of(others));
                    }
                    // Mondrian takes the second set to stand at the default member of a hierarchy that it lacks.
                    return list.trees().stream()
                            .filter(tree -> !others.trees().contains(tree) && !tree.isAll(tree.defaultMember()))
                            .map(tree -> TupleList.of(tree, tree.defaultMember()))
                            .reduce(related, Existence::related);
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
                .map(Filter::tuples)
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
