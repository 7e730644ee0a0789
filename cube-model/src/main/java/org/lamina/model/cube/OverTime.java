package org.lamina.model.cube;

/** How a measure that does not add up over time, such as a balance, gets from its periods' values to a cell's. */
public record OverTime(Rule rule, String dimension) {
    /** Which periods count. */
    public enum Rule {
        FIRST,
        LAST,
        FIRST_NON_EMPTY,
        LAST_NON_EMPTY,
        /** Of the periods that have a value. */
        AVERAGE
    }
}
