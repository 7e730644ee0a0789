package org.lamina.semantic.member;

import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Numbers the rows of a hierarchy's levels in hierarchical order, from 1. Node 0 stands above them all. */
final class NodeOrder {
    /** Totals are carried up one generation at a time, so a longer chain would cost its square. */
    private static final int MOST_GENERATIONS = 1000;

    final int[] parents;
    final int[] ends;
    final int[] rows;
    final short[] depths;
    /** For each level, the node of each row. */
    final int[][] nodes;

    private final Hierarchy hierarchy;
    private final List<LevelRows> levels;

    NodeOrder(Hierarchy hierarchy, List<LevelRows> levels, boolean nullsFirst) {
        this.hierarchy = hierarchy;
        this.levels = levels;
        int size = 1 + levels.stream().mapToInt(LevelRows::size).sum();
        parents = new int[size];
        ends = new int[size];
        rows = new int[size];
        depths = new short[size];
        nodes = levels.stream().map(level -> new int[level.size()]).toArray(int[][]::new);
        List<Children> children = IntStream.range(0, levels.size())
                .mapToObj(level -> children(level, nullsFirst))
                .toList();
        if (number(0, children) < size) {
            int row = Ints.indexOf(nodes[0], 0);
            throw new LaminaException(
                    ErrorCode.BAD_VALUE,
                    "In hierarchy " + hierarchy.name() + ", the ancestors of the member with key "
                            + levels.get(0).key(row) + " run in a circle. Correct their parents in the table.");
        }
    }

    /** A level's rows, sorted by parent and then as siblings. Parents count from 1, so that 0 is the top. */
    private static final class Children {
        final int[] starts;
        final int[] rows;

        Children(int parents, int rows) {
            this.starts = new int[parents + 2];
            this.rows = new int[rows];
        }
    }

    private Children children(int index, boolean nullsFirst) {
        LevelRows level = levels.get(index);
        int[] parentOf = new int[level.size()];
        if (hierarchy.isParentChild()) {
            Arrays.setAll(parentOf, row -> level.namedParent(row) + 1);
        } else if (index > 0) {
            Arrays.setAll(parentOf, row -> level.parentRow(row) + 1);
        }
        Children children = new Children(levels.get(Math.max(0, index - 1)).size(), level.size());
        int[] starts = children.starts;
        for (int parent : parentOf) {
            starts[parent]++;
        }
        for (int parent = 1; parent < starts.length; parent++) {
            starts[parent] += starts[parent - 1];
        }
        for (int row = parentOf.length - 1; row >= 0; row--) {
            children.rows[--starts[parentOf[row]]] = row;
        }
        IntComparator siblings = (one, other) -> level.compare(one, other, nullsFirst);
        for (int parent = 0; parent + 1 < starts.length; parent++) {
            IntArrays.quickSort(children.rows, starts[parent], starts[parent + 1], siblings);
        }
        return children;
    }

    /** Numbers a node's descendants, and returns the number after the last. */
    private int number(int node, List<Children> children) {
        int level = hierarchy.isParentChild() ? 0 : depths[node];
        int next = node + 1;
        if (level < levels.size()) {
            Children below = children.get(level);
            int parent = node == 0 ? 0 : rows[node] + 1;
            for (int i = below.starts[parent]; i < below.starts[parent + 1]; i++) {
                if (depths[node] == MOST_GENERATIONS) {
                    throw new LaminaException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "Hierarchy " + hierarchy.name() + " has over " + MOST_GENERATIONS + " generations.");
                }
                parents[next] = node;
                rows[next] = below.rows[i];
                depths[next] = (short) (depths[node] + 1);
                nodes[level][below.rows[i]] = next;
                next = number(next, children);
            }
        }
        ends[node] = next;
        return next;
    }
}
