package org.lamina.semantic.member;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.role.HierarchyGrant;

/** The nodes of a tree that a role sees as members, numbered from 0 in the tree's order. */
public final class VisibleNodes {
    private static final int NONE = MemberTree.NONE;

    /** The tree that is left where some nodes are not members. */
    private static final class Renumbering {
        final int[] nodes;
        final int[] members;
        final int[] parents;
        final int[] ends;

        Renumbering(MemberTree tree, int[] nodes) {
            this.nodes = nodes;
            members = new int[tree.size()];
            Arrays.fill(members, NONE);
            parents = new int[nodes.length];
            ends = new int[nodes.length];
            for (int member = 0; member < nodes.length; member++) {
                int above = tree.parent(nodes[member]);
                while (above != MemberTree.ROOT && members[above] == NONE) {
                    above = tree.parent(above);
                }
                parents[member] = members[above];
                members[nodes[member]] = member;
            }
            for (int member = nodes.length - 1; member >= 0; member--) {
                ends[member] = Math.max(ends[member], member + 1);
                if (parents[member] != NONE) {
                    ends[parents[member]] = Math.max(ends[parents[member]], ends[member]);
                }
            }
        }
    }

    private final MemberTree tree;
    private final Permissions permissions;
    private final int[] cover;
    private final int size;
    /** 1 if the root is no member. */
    private final int skipped;
    /** Null if every other node is a member, as mostly. The tree's own arrays serve then. */
    private final @Nullable Renumbering renumbering;

    private final int[][] byHeight;

    VisibleNodes(MemberTree tree, Optional<HierarchyGrant> grant) {
        this.tree = tree;
        Hierarchy hierarchy = tree.hierarchy();
        permissions = new Permissions(tree, grant.map(HierarchyGrant::rules).orElse(List.of()));
        cover = permissions.cover();
        int top = topHeight(hierarchy, grant);
        int bottom = bottomHeight(hierarchy, grant);
        IntPredicate isVisible = node -> tree.height(node) >= top
                && tree.height(node) <= bottom
                && permissions.reaches(node)
                && !tree.isHidden(node)
                && !tree.isUnmatched(node);
        size = (int) IntStream.range(0, tree.size()).filter(isVisible).count();
        skipped = isVisible.test(MemberTree.ROOT) ? 0 : 1;
        renumbering = size + skipped == tree.size()
                ? null
                : new Renumbering(
                        tree, IntStream.range(0, tree.size()).filter(isVisible).toArray());
        byHeight = IntStream.rangeClosed(0, bottom)
                .mapToObj(height -> IntStream.range(0, size)
                        .filter(member -> tree.height(node(member)) == height)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** The height of the highest level that a role sees. */
    public static int topHeight(Hierarchy hierarchy, Optional<HierarchyGrant> grant) {
        return Math.max(
                hierarchy.allMember().isPresent() ? 0 : 1,
                grant.map(HierarchyGrant::top).orElse(HierarchyGrant.ALL_LEVEL) + 1);
    }

    public static int bottomHeight(Hierarchy hierarchy, Optional<HierarchyGrant> grant) {
        return grant.map(limits -> limits.bottom() + 1)
                .orElse(hierarchy.levels().size());
    }

    public Permissions permissions() {
        return permissions;
    }

    /** The fewest nodes that hold just the facts that the role is allowed. Do not change the array. */
    public int[] cover() {
        return cover;
    }

    public int size() {
        return size;
    }

    public int node(int member) {
        return renumbering == null ? member + skipped : renumbering.nodes[member];
    }

    /** {@link MemberTree#NONE} for a node that the role does not see. */
    public int member(int node) {
        return renumbering == null ? node - skipped : renumbering.members[node];
    }

    public int parent(int member) {
        if (renumbering != null) {
            return renumbering.parents[member];
        }
        return node(member) == MemberTree.ROOT ? NONE : member(tree.parent(node(member)));
    }

    public int end(int member) {
        return renumbering == null ? tree.end(node(member)) - skipped : renumbering.ends[member];
    }

    /** In order. Do not change the array. */
    public int[] at(int height) {
        return byHeight[height];
    }
}
