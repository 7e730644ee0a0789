package org.lamina.semantic.cell;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.lamina.semantic.member.MemberTree;

/** For each node of a parent-child tree, the nearest wanted one among itself and its ancestors, found when first asked. */
final class Ascent {
    private static final int UNKNOWN = -1;

    private final MemberTree tree;
    private final IntPredicate wanted;
    private final int[] stops;
    private final byte[] signs;

    Ascent(MemberTree tree, IntPredicate wanted) {
        this.tree = tree;
        this.wanted = wanted;
        stops = new int[tree.size()];
        signs = new byte[tree.size()];
        Arrays.fill(stops, 1, stops.length, UNKNOWN);
    }

    /** {@link MemberTree#ROOT} if none is wanted. */
    int stop(int node) {
        if (stops[node] == UNKNOWN) {
            if (wanted.test(node)) {
                stops[node] = node;
                signs[node] = 1;
            } else {
                int parent = tree.parent(node);
                stops[node] = stop(parent);
                signs[node] = (byte) (stops[node] == MemberTree.ROOT ? 0 : signs[parent] * tree.sign(node));
            }
        }
        return stops[node];
    }

    /** How a node counts in the sums of its {@link #stop}, which has been asked for. */
    int sign(int node) {
        return signs[node];
    }
}
