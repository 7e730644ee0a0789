package org.lamina.mdx.space;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The members that functions such as Members and AllMembers list. */
public final class Listings {
    private Listings() {}

    /** Without calculated members. */
    public static TupleList members(Space space, TreeLevel level) {
        return listed(space, level.tree(), level.members());
    }

    /** In hierarchical order, without calculated members. */
    public static TupleList members(Space space, Tree tree) {
        return tree.isMeasures()
                ? members(space, tree.levels().get(0))
                : TupleList.of(tree, IntStream.range(0, tree.stored().size()).toArray());
    }

    /** Those of a tree that pass a test, in the order of their definitions. */
    public static TupleList calculated(Space space, Tree tree, IntPredicate wanted) {
        return listed(
                space,
                tree,
                Arrays.stream(tree.calculated())
                        .filter(wanted)
                        .filter(member -> !tree.isDenied(member))
                        .toArray());
    }

    /** In hierarchical order. Tuples that are equal keep theirs. */
    public static TupleList hierarchize(TupleList tuples, boolean childrenFirst) {
        long[][] ranks = new long[tuples.arity()][];
        for (int position = 0; position < ranks.length; position++) {
            TreeOrder order = tuples.trees().get(position).order();
            ranks[position] = Arrays.stream(tuples.column(position))
                    .mapToLong(member -> order.rank(member, childrenFirst))
                    .toArray();
        }
        int[] rows = IntStream.range(0, tuples.size()).toArray();
        IntArrays.stableSort(rows, (one, other) -> {
            for (long[] column : ranks) {
                if (column[one] != column[other]) {
                    return Long.compare(column[one], column[other]);
                }
            }
            return 0;
        });
        return tuples.select(rows);
    }

    /** A cross join sorted and without repeats, as Mondrian's database gives it, if each factor is of one level. */
    public static Optional<Tuples> inLevelOrder(Tuples product) {
        List<TupleList> factors = product.factors();
        boolean ofLevels = factors.stream()
                .allMatch(factor -> factor.shapes().count() == 1
                        && Arrays.stream(factor.tuple(0)).allMatch(member -> Ref.number(member) >= 0));
        return ofLevels
                ? Optional.of(Product.of(factors.stream()
                        .map(factor -> hierarchize(factor.distinct(), false))
                        .toList()))
                : Optional.empty();
    }

    /** Analysis Services leaves hidden members out of lists, and Mondrian does not. */
    private static TupleList listed(Space space, Tree tree, int[] members) {
        TupleList all = TupleList.of(tree, members);
        boolean mayHide = members.length > 0 && members[0] < 0 && !space.followsMondrian();
        return mayHide ? all.filter(row -> tree.presentation(members[row]).visible()) : all;
    }
}
