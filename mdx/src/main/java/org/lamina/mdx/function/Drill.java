package org.lamina.mdx.function;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.Deque;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.ValueOrder;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.semantic.RowGroups;

/** A set with children put in after some of its tuples. It remembers whose children they are, to keep only the best. */
final class Drill {
    private static final int ORIGINAL = -1;

    /** Whether to drill into a member that stands in a row of the set, or has been put in after that row. */
    interface Choice {
        boolean drills(int row, int member, boolean isOriginal);
    }

    private final TupleList set;
    private final int position;
    private final Choice choice;
    private final boolean withCalculated;
    private final IntList sources = new IntArrayList();
    private final IntList members = new IntArrayList();
    private final IntList parents = new IntArrayList();

    Drill(TupleList set, int position, boolean withCalculated, Choice choice) {
        this.set = set;
        this.position = position;
        this.withCalculated = withCalculated;
        this.choice = choice;
        for (int row = 0; row < set.size(); row++) {
            add(row, set.member(position, row), ORIGINAL);
        }
    }

    /** One that changes nothing. */
    static Drill none(TupleList set) {
        return new Drill(set, 0, false, (row, member, isOriginal) -> false);
    }

    TupleList tuples() {
        return set.size() == 0 ? set : set.select(sources.toIntArray()).withColumn(position, members.toIntArray());
    }

    /** The tuples that were put in. */
    TupleList children() {
        return tuples().filter(row -> parents.getInt(row) != ORIGINAL);
    }

    /** With only so many children of each tuple, by their values, which are in the order of {@link #children}. */
    TupleList best(Scalars values, int start, int count, boolean top) {
        Int2ObjectMap<IntList> families = new Int2ObjectOpenHashMap<>();
        int[] valueOfRow = new int[parents.size()];
        for (int row = 0, child = start; row < parents.size(); row++) {
            families.computeIfAbsent(parents.getInt(row), (int absent) -> new IntArrayList())
                    .add(row);
            valueOfRow[row] = parents.getInt(row) == ORIGINAL ? ORIGINAL : child++;
        }
        IntList kept = new IntArrayList();
        Deque<Integer> open = new ArrayDeque<>(families.getOrDefault(ORIGINAL, IntList.of()));
        while (!open.isEmpty()) {
            int row = open.removeFirst();
            kept.add(row);
            int[] family = families.getOrDefault(row, IntList.of()).toIntArray();
            int[] best = ValueOrder.first(
                    ValueOrder.keys(values.select(RowGroups.gather(valueOfRow, family)), 0, family.length, top),
                    Math.max(0, count));
            for (int place = best.length - 1; place >= 0; place--) {
                open.addFirst(family[best[place]]);
            }
        }
        return tuples().select(kept.toIntArray());
    }

    private void add(int source, int member, int parent) {
        int row = Tuples.checkSize(sources.size());
        sources.add(source);
        members.add(member);
        parents.add(parent);
        if (choice.drills(source, member, parent == ORIGINAL)) {
            Tree tree = set.trees().get(position);
            for (int child : tree.children(member)) {
                add(source, Tree.isVisual(member) ? tree.visual(child) : child, row);
            }
            for (int child : withCalculated ? tree.calculated() : IntArrays.EMPTY_ARRAY) {
                if (tree.parent(child) == tree.plain(member) && !tree.isDenied(child)) {
                    add(source, child, row);
                }
            }
        }
    }
}
