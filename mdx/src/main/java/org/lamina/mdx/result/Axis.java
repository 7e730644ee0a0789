package org.lamina.mdx.result;

import java.util.List;
import java.util.Optional;

/** The tuples along one edge of a cell set. */
public interface Axis {
    /** The unique names of the hierarchies, in the order of each tuple's members. */
    List<String> hierarchies();

    /** The DIMENSION PROPERTIES that apply to one of the hierarchies, in the query's order. */
    List<Property> properties(int hierarchy);

    int size();

    AxisMember member(int position, int hierarchy);

    /**
     * A member property that the query asked for.
     *
     * @param name in capitals for one that every member has, such as PARENT_UNIQUE_NAME; else as the model spells it
     * @param level the unique name of the level whose members alone have it, if the query or the model names one
     */
    record Property(String name, Optional<String> level) {}
}
