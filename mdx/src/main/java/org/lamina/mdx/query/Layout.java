package org.lamina.mdx.query;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.lamina.mdx.bind.Binder;
import org.lamina.mdx.bind.Scope;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Compounds;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Deferred;
import org.lamina.mdx.space.Listings;
import org.lamina.mdx.space.Product;
import org.lamina.mdx.space.Subcube;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Notation;
import org.lamina.mdx.syntax.Select;
import org.lamina.mdx.syntax.Statement;

/**
 * The sets of a query, evaluated but not yet cut down by NON EMPTY.
 *
 * @param context the default members with the WHERE clause in their place
 */
record Layout(Tuples slicer, Block context, List<Tuples> axes) {
    /** The bound sets of one SELECT or subselect. */
    private record Clauses(Select select, Optional<SetExpr> slicer, List<SetExpr> axes) {}

    static Layout of(CubeScope cube, Statement.Query query) {
        Scope scope = cube.scope();
        List<Select> selects = Stream.iterate(
                        Optional.of(query.select()),
                        Optional::isPresent,
                        select -> select.orElseThrow().subselect())
                .map(Optional::orElseThrow)
                .toList();
        for (Select select : selects) {
            select.slicer().ifPresent(scope.parameters()::collect);
            select.axes().forEach(axis -> scope.parameters().collect(axis.set()));
        }
        cube.declarations().add(query.definitions(), Added.Origin.QUERY);
        cube.declarations().check(query.definitions(), Added.Origin.QUERY);
        List<Clauses> clauses =
                selects.stream().map(select -> bind(scope, select)).toList();
        scope.bindMentioned();

        Evaluation evaluation = cube.evaluation();
        for (Clauses subselect : Lists.reverse(clauses.subList(1, clauses.size()))) {
            Layout inner = evaluate(evaluation, subselect, false);
            for (int axis = 0; axis < inner.axes().size(); axis++) {
                boolean nonEmpty = subselect.select().axes().get(axis).nonEmpty();
                evaluation
                        .subcube()
                        .select(
                                nonEmpty
                                        ? new Grid(evaluation, inner, subselect.select()).axis(axis)
                                        : inner.axes().get(axis));
            }
            evaluation.subcube().select(inner.slicer());
        }
        return evaluate(evaluation, clauses.get(0), true);
    }

    private static Clauses bind(Scope scope, Select select) {
        Binder binder = scope.binder();
        List<SetExpr> axes = select.axes().stream()
                .map(axis -> axis.having()
                        .<Node>map(condition -> new Node.Call(
                                "Filter", Notation.FUNCTION, List.of(axis.set(), condition), condition.position()))
                        .orElse(axis.set()))
                .map(binder::set)
                .toList();
        return new Clauses(select, select.slicer().map(binder::set), axes);
    }

    private static Layout evaluate(Evaluation evaluation, Clauses clauses, boolean isOutermost) {
        Block defaults = defaults(evaluation, clauses);
        evaluation.setSlicer(defaults);
        Tuples slicer = clauses.slicer()
                .map(set -> restricted(evaluation, set, defaults))
                .orElse(TupleList.UNIT);
        Block context = Compounds.place(defaults, slicer, false);
        if (slicer.count() == 0 && slicer.trees().isEmpty()) {
            context = context.with(0, Tree.NULL);
        }
        evaluation.setSlicer(context);
        if (isOutermost) {
            evaluation.subcube().slice(slicer);
        }
        Set<Tree> used = new HashSet<>(slicer.trees());
        List<Tuples> axes = new ArrayList<>();

        for (SetExpr set : clauses.axes()) {
            Tuples axis = restricted(evaluation, set, context);
            if (evaluation.space().followsMondrian()
                    && !evaluation.subcube().restricts()
                    && set.isListing()
                    && isNonEmptyCrossJoin(clauses.select().axes().get(axes.size()))) {
                axis = Listings.inLevelOrder(axis).orElse(axis);
            }
            for (Tree tree : axis.trees()) {
                if (!used.add(tree)) {
                    throw clauses.select()
                            .axes()
                            .get(axes.size())
                            .set()
                            .position()
                            .error(tree + " is on more than one axis, or also in the WHERE clause.");
                }
            }
            axes.add(axis);
        }
        return new Layout(slicer, context, axes);
    }

    /** A hierarchy that only the subselects name stands at all that they keep, even if it has no All member. */
    private static Block defaults(Evaluation evaluation, Clauses clauses) {
        List<Tree> named = Stream.concat(clauses.slicer().stream(), clauses.axes().stream())
                .flatMap(set -> set.trees().stream())
                .toList();
        Block defaults = evaluation.defaults();
        for (TupleList tops : evaluation.subcube().topsWithoutAll()) {
            if (!named.containsAll(tops.trees())) {
                defaults = Compounds.place(defaults, tops, false);
            }
        }
        return defaults;
    }

    /** Mondrian treats this as NonEmptyCrossJoin, though not when it is written with *. */
    private static boolean isNonEmptyCrossJoin(Select.Axis axis) {
        Node set = axis.set();
        while (set instanceof Node.Call call
                && call.notation() == Notation.SPECIAL
                && call.arguments().size() == 1) {
            set = call.arguments().get(0);
        }
        return axis.nonEmpty() && set instanceof Node.Call call && call.name().equalsIgnoreCase("Crossjoin");
    }

    /** The parts of a set are restricted as they are made, but only its whole tuples show which combinations are selected. */
    private static Tuples restricted(Evaluation evaluation, SetExpr set, Block context) {
        Tuples tuples = set.evaluate(context)[0];
        if (tuples.trees().isEmpty()) {
            return tuples.count() == 0 ? TupleList.empty(set.trees()) : tuples;
        }
        Subcube subcube = evaluation.subcube();
        if (!subcube.restricts()) {
            return tuples;
        }
        return tuples instanceof Product && subcube.selections().stream().allMatch(selection -> selection.arity() == 1)
                ? Product.of(tuples.factors().stream().map(subcube::restrict).toList())
                : Deferred.of(tuples, subcube::restrict);
    }
}
