package org.lamina.mdx;

import java.util.List;
import org.lamina.mdx.result.AxisMember;
import org.lamina.model.cube.Presentation;

/** The calculated members and named sets of a cube and of a session, for tools that list them. */
public record CubeCalculations(List<CalculatedMemberInfo> members, List<NamedSetInfo> sets) {
    public CubeCalculations {
        members = List.copyOf(members);
        sets = List.copyOf(sets);
    }

    /**
     * A calculated member, which may be a measure.
     *
     * @param hierarchy the unique name of its hierarchy
     * @param parent the number of its parent among the stored members, or -1
     * @param formula empty for a member of the session, and a placeholder for a role with limits
     */
    public record CalculatedMemberInfo(
            AxisMember member,
            String hierarchy,
            int parent,
            String formula,
            Presentation presentation,
            boolean ofSession) {}

    /**
     * A named set.
     *
     * @param hierarchies their unique names
     * @param formula empty for a set of the session, and a placeholder for a role with limits
     * @param isDynamic whether it is evaluated under each query's WHERE clause
     */
    public record NamedSetInfo(
            String name,
            List<String> hierarchies,
            String formula,
            Presentation presentation,
            boolean ofSession,
            boolean isDynamic) {
        public NamedSetInfo {
            hierarchies = List.copyOf(hierarchies);
        }
    }
}
