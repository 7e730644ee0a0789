package org.lamina.semantic;

import java.util.List;

/**
 * Keeps the facts that lie under at least one of some tuples. Members may be of any level, and a fact that lies under
 * several tuples counts once. With no tuples, no fact is kept.
 *
 * @param members for each hierarchy, its member in each tuple
 * @param narrows whether it only leaves facts out of other members' totals, as a subselect does. Otherwise the cell
 *     stands at these tuples, as under a WHERE clause, which matters to operators and to hidden totals
 */
public record Restriction(List<HierarchyView> hierarchies, List<int[]> members, boolean narrows) {
    public Restriction {
        hierarchies = List.copyOf(hierarchies);
        members = List.copyOf(members);
    }

    public static Restriction to(HierarchyView hierarchy, int... members) {
        return new Restriction(List.of(hierarchy), List.of(members), false);
    }

    public int tupleCount() {
        return members.get(0).length;
    }
}
