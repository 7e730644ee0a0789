package org.lamina.semantic.member;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;
import org.lamina.model.Naming;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.role.HierarchyGrant;

/** Which nodes of a tree a role's rules allow. */
public final class Permissions {
    private final MemberTree tree;
    private final BitSet allowed = new BitSet();
    private final BitSet reached = new BitSet();
    private final BitSet partial = new BitSet();

    Permissions(MemberTree tree, List<HierarchyGrant.Rule> rules) {
        this.tree = tree;
        allowed.set(0, tree.size(), rules.isEmpty());
        for (HierarchyGrant.Rule rule : rules) {
            IntList nodes = tree.search().named(rule.path(), rule.allows() && tree.naming() != Naming.MONDRIAN);
            // Were a denied member renamed or misspelled, going on would show it.
            if (nodes.isEmpty() && !rule.allows() && tree.size() > 1) {
                throw new LaminaException(
                        ErrorCode.INVALID_MODEL,
                        "Rule " + (rules.indexOf(rule) + 1) + " of the role for hierarchy "
                                + tree.hierarchy().name()
                                + " denies a member that does not exist. Correct the role in the model.");
            }
            for (int node : nodes) {
                allowed.set(node, tree.end(node), rule.allows());
            }
        }
        reached.or(allowed);
        reached.set(MemberTree.ROOT);
        for (int node = tree.size() - 1; node > MemberTree.ROOT; node--) {
            boolean hasOwnFacts = tree.isParentChild() || tree.end(node) == node + 1;
            if (partial.get(node) || (hasOwnFacts && !allowed.get(node))) {
                partial.set(node);
                partial.set(tree.parent(node));
            }
            if (reached.get(node)) {
                reached.set(tree.parent(node));
            }
        }
    }

    /** Whether the node or one of its descendants is allowed. */
    public boolean reaches(int node) {
        return reached.get(node);
    }

    /** Whether all the facts under a node are allowed; for the complement of a node, its own facts. */
    public boolean isWhole(int node) {
        return node < 0 ? allowed.get(~node) : !partial.get(node);
    }

    /** The fewest nodes that hold just the allowed facts. A complement stands for a node's own facts alone. */
    int[] cover() {
        IntList cover = new IntArrayList();
        int node = MemberTree.ROOT;
        while (node < tree.size()) {
            if (isWhole(node)) {
                cover.add(node);
                node = tree.end(node);
            } else {
                if (tree.isParentChild() && node != MemberTree.ROOT && allowed.get(node)) {
                    cover.add(~node);
                }
                node++;
            }
        }
        return cover.toIntArray();
    }
}
