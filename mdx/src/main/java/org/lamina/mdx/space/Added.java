package org.lamina.mdx.space;

import org.lamina.model.cube.Measure;
import org.lamina.model.cube.Presentation;

/** A member that no dimension table holds. Its number is below {@link Tree#NULL}. */
public sealed interface Added {
    /** A measure of the facts or, if {@code marksFacts}, 1 wherever its fact table has a row. */
    record Stored(Measure.Stored measure, boolean marksFacts) implements Added {}

    /**
     * A member whose cells a formula gives.
     *
     * @param ordinal its place among the measures, if the model gives one; else -1
     */
    record Calculated(String name, int parent, int solveOrder, int ordinal, Presentation presentation, Origin origin)
            implements Added {}

    /**
     * Several tuples standing as one: a WHERE clause of many, or the set of an Aggregate. It has a member in each of
     * their hierarchies, and filters by those in which that member has not been replaced.
     *
     * @param repeats whether a sum counts a fact once for each tuple that covers it
     */
    record Compound(TupleList tuples, boolean repeats) implements Added {}

    /** Looks like the stored member {@code twin}, but totals only some of its descendants. */
    record VisualTotal(int twin, String name, Compound parts) implements Added {}

    /** Who defined a calculated member or a named set. */
    enum Origin {
        MODEL,
        SESSION,
        QUERY
    }
}
