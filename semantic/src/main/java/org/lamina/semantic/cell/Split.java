package org.lamina.semantic.cell;

import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Optional;
import org.lamina.semantic.member.MemberTree;

/**
 * Asks for a cell for each node of a height.
 *
 * @param wanted some of those nodes, or complements for their own facts alone; empty for all
 */
public record Split(Axis axis, int height, Optional<IntSet> wanted) {
    boolean wants(int node) {
        return wanted.isEmpty() ? node >= 0 : wanted.get().contains(node);
    }

    /** Whether a row counts in several cells, those of its node's ancestors. */
    boolean rollsUp() {
        return height > 0 && axis.hierarchy().isParentChild();
    }

    /** Writes each node that a row counts in to a place in the cell, and goes on to the next stage. */
    Stage spread(int[] nodeOfRow, int[] cell, int place, Stage next) {
        if (!rollsUp()) {
            return (row, sign) -> {
                cell[place] = height == 0 ? MemberTree.ROOT : axis.tree().ancestorAt(height, nodeOfRow[row]);
                if (wants(cell[place])) {
                    next.accept(row, sign);
                }
            };
        }
        MemberTree tree = axis.tree();
        Ascent ascent = new Ascent(tree, this::wants);
        boolean wantsOwn = wanted.stream().flatMapToInt(IntSet::intStream).anyMatch(node -> node < 0);
        return (row, sign) -> {
            cell[place] = ~nodeOfRow[row];
            if (wantsOwn && wants(cell[place])) {
                next.accept(row, sign);
            }
            int carried = sign;
            for (int from = nodeOfRow[row]; ascent.stop(from) != MemberTree.ROOT; from = tree.parent(cell[place])) {
                cell[place] = ascent.stop(from);
                carried *= ascent.sign(from);
                next.accept(row, carried);
                carried *= tree.sign(cell[place]);
            }
        };
    }
}
