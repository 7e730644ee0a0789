package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.SET;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Deferred;
import org.lamina.mdx.space.Listings;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Product;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Notation;

/** Functions of sets that read no cells. */
final class SetAlgebra {
    private SetAlgebra() {}

    static void define(FunctionTable table) {
        table.function(
                "Union",
                "set, set|ALL|DISTINCT...",
                SET,
                "The tuples of all the sets, without repeats unless ALL is given.",
                SetAlgebra::union);
        table.infix("+", "set, set", SET, "The union of two sets.", SetAlgebra::union);
        table.function(
                "Except",
                "set, set, ALL?",
                SET,
                "The tuples of the first set that the second lacks.",
                SetAlgebra::except);
        table.infix("-", "set, set", SET, "The tuples of the first set that the second lacks.", SetAlgebra::except);
        table.define(
                Notation.PREFIX,
                "-",
                "set",
                SET,
                "The other members of the levels that a set's members are on.",
                call -> call.mapSet(call.set(0), set -> complement(call, set.list())));
        table.function(
                "Intersect",
                "set, set, ALL?",
                SET,
                "The tuples of the first set that the second has, without repeats unless ALL is given.",
                call -> against(call, (first, second) -> intersect(first, second, call.hasSymbol("ALL"))));
        table.function(
                "Distinct",
                "set",
                SET,
                "A set without repeats.",
                call -> call.mapSet(call.set(0), set -> Deferred.of(set, TupleList::distinct)));
        table.function(
                "Hierarchize",
                "set, PRE|POST?",
                SET,
                "A set in hierarchical order, with parents before their children or, with POST, after them.",
                call -> call.mapSet(call.set(0), set -> hierarchize(set, call.hasSymbol("POST"))));
        table.function("Unorder", "set", SET, "The set itself.", call -> call.set(0));
        table.function("NativizeSet", "set", SET, "The set itself.", call -> call.set(0));
        table.function(
                "Extract",
                "set, hierarchy...",
                SET,
                "The distinct tuples that a set has in some of its hierarchies.",
                SetAlgebra::extract);
        table.function(
                "VisualTotals",
                "set, text?",
                SET,
                "A set whose parents total only the descendants that follow them in it. A * in the pattern for their names stands for the old name.",
                SetAlgebra::visualTotals);
    }

    private static SetExpr union(Call call) {
        List<SetExpr> sets = IntStream.range(0, call.count())
                .filter(call::has)
                .mapToObj(call::set)
                .toList();
        if (sets.size() < 2) {
            throw call.error("Union needs two sets or more.");
        }
        return Constructors.combine(
                call,
                sets,
                call.commonTrees(sets),
                parts -> call.hasSymbol("ALL")
                        ? Deferred.concat(parts)
                        : Deferred.of(Deferred.concat(parts), TupleList::distinct));
    }

    private static SetExpr against(Call call, BinaryOperator<TupleList> operation) {
        List<SetExpr> sets = List.of(call.set(0), call.set(1));
        return Constructors.combine(
                call,
                sets,
                call.commonTrees(sets),
                both -> Deferred.of(
                        both.get(0), first -> operation.apply(first, both.get(1).list())));
    }

    private static SetExpr except(Call call) {
        return against(call, TupleList::without);
    }

    /** A visual total in the second set takes the place of its twin, which is how Excel filters by one. */
    private static TupleList intersect(TupleList first, TupleList second, boolean all) {
        first.requireSameTrees(second);
        int[][] members = first.plainColumns();
        TupleList common = first.filter(row -> second.find(members, row) >= 0);
        if (common.arity() == 1) {
            Tree tree = common.trees().get(0);
            common = TupleList.of(
                    tree,
                    Arrays.stream(common.column(0))
                            .map(member -> {
                                int other = second.member(0, second.indexOf(Ref.of(tree, member)));
                                return tree.added(other) instanceof Added.VisualTotal ? other : member;
                            })
                            .toArray());
        }
        return all ? common : common.distinct();
    }

    private static Tuples complement(Call call, TupleList set) {
        if (set.size() == 0) {
            return set;
        }
        List<TupleList> levels = new ArrayList<>();
        for (int position = 0; position < set.arity(); position++) {
            List<TupleList> each = Arrays.stream(set.column(position))
                    .mapToObj(set.trees().get(position)::levelOf)
                    .distinct()
                    .map(level -> Listings.members(call.space(), level))
                    .toList();
            levels.add(Listings.hierarchize(TupleList.concat(each), false));
        }
        return Deferred.of(call.evaluation().existence().crossJoin(levels), all -> all.without(set));
    }

    private static Tuples hierarchize(Tuples set, boolean childrenFirst) {
        if (set instanceof Product
                && set.factors().stream().allMatch(factor -> factor.distinct().size() == factor.size())) {
            return Product.of(set.factors().stream()
                    .map(factor -> Listings.hierarchize(factor, childrenFirst))
                    .toList());
        }
        return Deferred.of(set, list -> Listings.hierarchize(list, childrenFirst));
    }

    private static SetExpr extract(Call call) {
        SetExpr set = call.set(0);
        List<Tree> kept = IntStream.range(1, call.count())
                .mapToObj(index -> call.ref(index)
                        .tree()
                        .orElseThrow(() -> call.error("Extract needs hierarchies that are named outright.")))
                .distinct()
                .toList();
        Consumer<List<Tree>> check = trees -> {
            if (!trees.isEmpty() && !trees.containsAll(kept)) {
                throw call.error("Extract can take only hierarchies of its set, which has "
                        + Joiner.on(", ").join(trees) + ".");
            }
        };
        check.accept(set.trees());
        return call.toSet(
                kept,
                block -> Arrays.stream(set.lists(block))
                        .map(list -> {
                            check.accept(list.trees());
                            return list.size() == 0
                                    ? TupleList.empty(kept)
                                    : list.project(kept).distinct();
                        })
                        .toArray(Tuples[]::new));
    }

    private static SetExpr visualTotals(Call call) {
        SetExpr set = call.set(0);
        ScalarExpr pattern = call.scalar(1, "*");
        return call.toSet(set.trees(), block -> {
            TupleList[] sets = set.lists(block);
            Scalars patterns = pattern.evaluate(block);
            return IntStream.range(0, sets.length)
                    .mapToObj(row -> visualTotals(call, sets[row], patterns.text(row)))
                    .toArray(Tuples[]::new);
        });
    }

    private static TupleList visualTotals(Call call, TupleList set, String pattern) {
        if (set.size() == 0) {
            return set;
        }
        if (set.arity() > 1) {
            throw call.error("VisualTotals needs a set of one hierarchy.");
        }
        Tree tree = set.trees().get(0);
        int[] members = set.column(0);
        IntPredicate isTotal =
                row -> row + 1 < members.length && tree.covers(members[row], tree.parent(members[row + 1]));
        int[] shown = members.clone();
        for (int row = 0; row < members.length; row++) {
            IntList parts = new IntArrayList();
            for (int below = row + 1;
                    below < members.length && tree.covers(members[row], tree.parent(members[below]));
                    below++) {
                if (!isTotal.test(below)) {
                    parts.add(members[below]);
                }
            }
            if (!parts.isEmpty()) {
                String old = MemberNames.name(tree, members[row]);
                String name = Splitter.on("**")
                        .splitToStream(pattern)
                        .map(piece -> piece.replace("*", old))
                        .collect(Collectors.joining("*"));
                Added.Compound total = new Added.Compound(
                        TupleList.of(tree, parts.toIntArray()).distinct(), false);
                shown[row] = tree.add(new Added.VisualTotal(tree.plain(members[row]), name, total));
            }
        }
        return TupleList.of(tree, shown);
    }
}
