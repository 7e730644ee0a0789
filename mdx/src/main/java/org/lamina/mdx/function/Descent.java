package org.lamina.mdx.function;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;

/** Collects the descendants that lie before, at or after a level or a distance. */
final class Descent {
    static final List<String> FLAGS = List.of(
            "SELF",
            "BEFORE",
            "AFTER",
            "BEFORE_AND_AFTER",
            "SELF_AND_AFTER",
            "SELF_AND_BEFORE",
            "SELF_BEFORE_AFTER",
            "LEAVES");

    private final Tree tree;
    private final boolean byLevel;
    private final int target;
    private final boolean leaves;
    private final boolean before;
    private final boolean self;
    private final boolean after;
    private final IntArrayList found = new IntArrayList();

    /** To Analysis Services a member at the target counts as a leaf, and to Mondrian only one without children does. */
    Descent(Tree tree, boolean byLevel, int target, String flag, boolean onlyChildless) {
        this.tree = tree;
        this.byLevel = byLevel;
        leaves = flag.equals("LEAVES");
        this.target = leaves && !byLevel && target < 0 ? Integer.MAX_VALUE : target;
        before = flag.contains("BEFORE");
        self = flag.contains("SELF") || (leaves && !onlyChildless && !(byLevel && tree.isParentChild()));
        after = flag.contains("AFTER");
    }

    /** Of each member in turn, in hierarchical order. */
    TupleList from(int[] members) {
        for (int member : members) {
            int plain = tree.single(member);
            if (byLevel && self && !before && !after && !leaves && !tree.isParentChild()) {
                found.addElements(found.size(), Relatives.onLevel(tree, plain, target));
            } else {
                visit(plain, 0);
            }
            Tuples.checkSize(found.size());
        }
        return TupleList.of(tree, found.toIntArray());
    }

    private void visit(int member, int distance) {
        int side = Integer.compare(byLevel ? tree.levelOf(member).depth() : distance, target);
        // The leaves down to a level must add up to the member that they are taken from.
        boolean needsCover = leaves && self && byLevel && side < 0;
        if (needsCover && skipsTarget(member)) {
            found.add(member);
            return;
        }
        boolean isLeaf = leaves && side <= 0 && tree.childCount(member) == 0;
        if (isLeaf || (side < 0 && before) || (side == 0 && self) || (side > 0 && after)) {
            found.add(member);
        }
        if (side < 0 || after || (leaves && side == 0)) {
            for (int child : tree.children(member)) {
                if (needsCover && isPastTarget(child)) {
                    // Its parent cannot stand for it, as that would count its siblings twice.
                    found.add(child);
                } else {
                    visit(child, distance + 1);
                }
            }
        }
    }

    /** In a ragged hierarchy, a branch may have no member on the target level. */
    private boolean skipsTarget(int member) {
        return Arrays.stream(tree.children(member)).allMatch(this::isPastTarget);
    }

    private boolean isPastTarget(int member) {
        return tree.levelOf(member).depth() > target;
    }
}
