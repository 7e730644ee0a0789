package org.lamina.semantic.member;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.role.HierarchyGrant;

/** The nodes of a tree that a role sees as members, numbered from 0 in the tree's order. */
public final class VisibleNodes {
    private static final int NONE = MemberTree.NONE;

    private final Permissions permissions;
    private final int[] cover;
    private final int[] nodes;
    private final int[] members;
    private final int[] parents;
    private final int[] ends;
    private final int[][] byHeight;

    VisibleNodes(MemberTree tree, Optional<HierarchyGrant> grant) {
        Hierarchy hierarchy = tree.hierarchy();
        permissions = new Permissions(tree, grant.map(HierarchyGrant::rules).orElse(List.of()));
        cover = permissions.cover();
        int top = topHeight(hierarchy, grant);
        int bottom = bottomHeight(hierarchy, grant);
        nodes = IntStream.range(0, tree.size())
                .filter(node -> tree.height(node) >= top && tree.height(node) <= bottom)
                .filter(node -> permissions.reaches(node) && !tree.isHidden(node))
                .toArray();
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
        byHeight = IntStream.rangeClosed(0, bottom)
                .mapToObj(height -> IntStream.range(0, nodes.length)
                        .filter(member -> tree.height(nodes[member]) == height)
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
        return nodes.length;
    }

    public int node(int member) {
        return nodes[member];
    }

    /** {@link MemberTree#NONE} for a node that the role does not see. */
    public int member(int node) {
        return members[node];
    }

    public int parent(int member) {
        return parents[member];
    }

    public int end(int member) {
        return ends[member];
    }

    /** In order. Do not change the array. */
    public int[] at(int height) {
        return byHeight[height];
    }
}
