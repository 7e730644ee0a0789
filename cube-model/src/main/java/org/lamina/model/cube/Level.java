package org.lamina.model.cube;

import org.lamina.model.expression.Expression;

/**
 * One level of a hierarchy. A member is identified by its key and the keys of its ancestors. Both expressions read the
 * dimension's table; {@link Expression#through} with the dimension's {@code via} gives them for the facts.
 */
public record Level(String name, Expression key, Expression memberName, Period period) {
    /** The span of time that a level's members stand for. */
    public enum Period {
        NONE,
        YEAR,
        QUARTER,
        MONTH,
        DAY
    }
}
