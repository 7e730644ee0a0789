package org.lamina.semantic;

import java.util.List;

/**
 * Keeps the facts that lie under at least one of some tuples. Members may be of any level, and a fact that lies under
 * several tuples counts once. With no tuples, no fact is kept.
 *
 * @param members for each hierarchy, its member in each tuple
 */
public record Restriction(List<HierarchyView> hierarchies, List<int[]> members) {
    public Restriction {
        hierarchies = List.copyOf(hierarchies);
        members = List.copyOf(members);
    }

    public static Restriction to(HierarchyView hierarchy, int... members) {
        return new Restriction(List.of(hierarchy), List.of(members));
    }

    public int tupleCount() {
        return members.get(0).length;
    }
}
