package org.lamina.mdx.function;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.ValueOrder;
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.semantic.RowGroups;

/** Sorts sets by values, with or without regard to their hierarchies. */
final class Ordering {
    private record Key(ScalarExpr value, boolean descending, boolean keepsHierarchy) {}

    private final Walk walk;
    private final Evaluation evaluation;
    private final List<Key> keys = new ArrayList<>();

    private Ordering(Call call, SetExpr set) {
        walk = call.walk(set);
        evaluation = call.evaluation();
        for (int index = 1; index < call.count(); index++) {
            if (!call.has(index)) {
                throw call.node(index).position().error("A value to sort by is needed here.");
            }
            String flag = call.symbol(index + 1, "");
            keys.add(new Key(call.over(set, index), flag.endsWith("DESC"), !flag.startsWith("B")));
            index += flag.isEmpty() ? 0 : 1;
        }
    }

    static void define(FunctionTable table) {
        table.function(
                "Order",
                "set, value|ASC|DESC|BASC|BDESC...",
                Category.SET,
                "A set sorted by one value or more. ASC and DESC sort siblings and keep the hierarchy; BASC and BDESC break it.",
                call -> {
                    SetExpr set = call.set(0);
                    Ordering ordering = new Ordering(call, set);
                    return call.toSet(
                            set.trees(),
                            block -> ordering.walk.deferIfLarge(block, set.evaluate(block), ordering::sort));
                });
    }

    private TupleList[] sort(Block block, TupleList[] sets) {
        List<List<IntComparator>> comparators = Stream.<List<IntComparator>>generate(ArrayList::new)
                .limit(sets.length)
                .toList();
        for (Key key : keys) {
            if (key.keepsHierarchy()) {
                int[][][] paths = paths(block, sets, key);
                IntStream.range(0, sets.length)
                        .forEach(row -> comparators
                                .get(row)
                                .add((one, other) -> Arrays.compare(paths[row][one], paths[row][other])));
                break;
            }
            walk.each(block, sets, key.value()::evaluate, (row, tuples, values, start) -> {
                long[] order = ValueOrder.keys(values, start, tuples.size(), key.descending());
                comparators.get(row).add((one, other) -> Long.compare(order[one], order[other]));
            });
        }
        TupleList[] sorted = new TupleList[sets.length];
        for (int row = 0; row < sets.length; row++) {
            int[] order = IntStream.range(0, sets[row].size()).toArray();
            IntArrays.stableSort(
                    order,
                    comparators.get(row).stream()
                            .reduce(IntComparator::thenComparing)
                            .orElseThrow());
            sorted[row] = sets[row].select(order);
        }
        return sorted;
    }

    /** For each tuple of each set, the ranks among their siblings of the members on the way down to each of its own. */
    private int[][][] paths(Block block, TupleList[] sets, Key key) {
        int[][][] paths = Arrays.stream(sets).map(set -> new int[set.size()][0]).toArray(int[][][]::new);
        int arity = Arrays.stream(sets).mapToInt(TupleList::arity).max().orElse(0);
        for (int position = 0; position < arity; position++) {
            int length = position + 1;
            Branches[] branches =
                    Arrays.stream(sets).map(set -> new Branches(set, length)).toArray(Branches[]::new);
            TupleList[] rivals = Arrays.stream(branches).map(Branches::rivals).toArray(TupleList[]::new);
            new Walk(evaluation)
                    .each(
                            block,
                            rivals,
                            key.value()::evaluate,
                            (row, tuples, values, start) ->
                                    branches[row].extend(paths[row], values, start, key.descending()));
        }
        return paths;
    }

    /** The first few members of a set's tuples, and the same with each ancestor of the last of them. */
    private static final class Branches {
        private static final int END = -1;

        private final boolean ofTuples;
        private final int last;

        /** For each tuple in turn, a row for its member and then one for each ancestor. */
        private final TupleList steps;

        private final int[] ends;
        private final RowGroups nodes;
        private final int[] rivalNodes;

        Branches(TupleList set, int length) {
            ofTuples = set.arity() > 1;
            last = length - 1;
            IntList sources = new IntArrayList();
            IntList members = new IntArrayList();
            ends = new int[set.arity() < length ? 0 : set.size()];
            for (int row = 0; row < ends.length; row++) {
                for (int above = set.member(last, row);
                        above != Tree.NULL;
                        above = set.trees().get(last).parent(above)) {
                    sources.add(row);
                    members.add(
                            Tree.isVisual(set.member(last, row))
                                    ? set.trees().get(last).visual(above)
                                    : above);
                }
                ends[row] = sources.size();
            }
            steps = ends.length == 0
                    ? TupleList.EMPTY
                    : set.project(set.trees().subList(0, length))
                            .select(sources.toIntArray())
                            .withColumn(last, members.toIntArray());
            nodes = new RowGroups(steps.plainColumns(), steps.size());
            rivalNodes = ends.length == 0 ? IntArrays.EMPTY_ARRAY : findRivals();
        }

        /** The nodes that have a sibling. The values of the others decide nothing. */
        TupleList rivals() {
            return steps.select(RowGroups.gather(nodes.firstRows(), rivalNodes));
        }

        void extend(int[][] paths, Scalars values, int start, boolean descending) {
            int[] ranks = ranks(values, start, descending);
            for (int row = 0, from = 0; row < ends.length; from = ends[row++]) {
                int length = paths[row].length;
                paths[row] = Arrays.copyOf(paths[row], length + ends[row] - from + 1);
                for (int step = ends[row] - 1; step >= from; step--) {
                    paths[row][length++] = ranks[nodes.groupOfRow()[step]];
                }
                paths[row][length] = END;
            }
        }

        private int[] findRivals() {
            TupleList distinct = steps.select(nodes.firstRows());
            int[][] parents = distinct.plainColumns();
            parents[last] = Arrays.stream(parents[last])
                    .map(steps.trees().get(last)::parent)
                    .toArray();
            return Arrays.stream(new RowGroups(parents, distinct.size()).rowsByGroup())
                    .filter(family -> family.length > 1)
                    .flatMapToInt(Arrays::stream)
                    .toArray();
        }

        /** Equal siblings stay in hierarchical order, which Mondrian reverses for tuples that descend. */
        private int[] ranks(Scalars values, int start, boolean descending) {
            TupleList rivals = rivals();
            long[] keys = ValueOrder.keys(values, start, rivals.size(), descending);
            int[] order = IntStream.range(0, rivals.size()).toArray();
            long[] places = Arrays.stream(order)
                    .mapToLong(rival -> rivals.trees().get(last).order().rank(rivals.member(last, rival), false))
                    .toArray();
            IntArrays.stableSort(order, (one, other) -> {
                int byValue = Long.compare(keys[one], keys[other]);
                return byValue != 0
                        ? byValue
                        : ofTuples && descending
                                ? Long.compare(places[other], places[one])
                                : Long.compare(places[one], places[other]);
            });
            int[] ranks = new int[nodes.count()];
            for (int rank = 0; rank < order.length; rank++) {
                ranks[rivalNodes[order[rank]]] = rank;
            }
            return ranks;
        }
    }
}
