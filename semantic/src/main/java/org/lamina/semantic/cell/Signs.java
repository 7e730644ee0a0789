package org.lamina.semantic.cell;

import com.google.common.collect.Iterables;
import it.unimi.dsi.fastutil.ints.Int2IntFunction;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.member.MemberTree;

/** Applies the operators of a parent-child hierarchy that is not split, on the way up to the member that is asked for. */
final class Signs {
    private final MemberTree tree;
    private final List<IntSet> targets = new ArrayList<>();

    Signs(Axis axis, List<Slice> slices) {
        tree = axis.tree();
        for (Slice slice : Iterables.filter(slices, each -> !each.narrows())) {
            IntSet nodes = IntOpenHashSet.toSet(slice.nodes(axis));
            if (slice.axes().size() > 1
                    && nodes.intStream().anyMatch(node -> highest(nodes, node < 0 ? ~node : node) != node)) {
                throw new LaminaException(
                        ErrorCode.INVALID_QUERY,
                        "Hierarchy " + axis.hierarchy().name()
                                + " has operators, so a set of tuples cannot hold both a member"
                                + " and one of its ancestors.");
            }
            targets.add(nodes);
        }
    }

    Stage apply(int[] nodeOfRow, Stage next) {
        Int2IntOpenHashMap known = new Int2IntOpenHashMap();
        Int2IntFunction compute = this::sign;
        return (row, sign) -> next.accept(row, sign * known.computeIfAbsent(nodeOfRow[row], compute));
    }

    /** A fact counts as it does in the highest member of a set that holds it; of several sets, in the narrowest. */
    private int sign(int own) {
        int target = MemberTree.ROOT;
        for (IntSet nodes : targets) {
            int highest = highest(nodes, own);
            target = Math.max(target, highest < 0 ? ~highest : highest);
        }
        int sign = 1;
        for (int node = own; node != target; node = tree.parent(node)) {
            sign *= tree.sign(node);
        }
        return sign;
    }

    /** The highest of the nodes that holds a node's own facts, or the root. */
    private int highest(IntSet nodes, int own) {
        int highest = nodes.contains(~own) ? ~own : MemberTree.ROOT;
        for (int node = own; node != MemberTree.ROOT; node = tree.parent(node)) {
            highest = nodes.contains(node) ? node : highest;
        }
        return nodes.contains(MemberTree.ROOT) ? MemberTree.ROOT : highest;
    }
}
