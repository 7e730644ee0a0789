package org.lamina.model.cube;

import java.util.List;
import java.util.Optional;
import org.lamina.model.expression.Expression;

/**
 * One level of a hierarchy. A member is identified by its key and the keys of its ancestors. The expressions read the
 * dimension's table; {@link Dimension#onFacts} gives them for the facts.
 *
 * @param order what siblings are sorted by
 * @param parent in a parent-child hierarchy, the key of the member's parent
 */
public record Level(
        String name,
        Presentation presentation,
        Expression key,
        Expression memberName,
        Expression memberCaption,
        Expression order,
        Optional<Expression> parent,
        List<Property> properties,
        Period period,
        Hide hide) {
    public Level {
        properties = List.copyOf(properties);
    }

    /** The span of time that a level's members stand for. */
    public enum Period {
        NONE,
        YEAR,
        HALF_YEAR,
        QUARTER,
        MONTH,
        WEEK,
        DAY
    }

    /** Which members a ragged hierarchy skips. Their children move up. */
    public enum Hide {
        NEVER,
        BLANK_NAME,
        PARENT_NAME
    }

    /** A level whose members have only a key and a name. */
    public static Level of(String name, Expression key, Expression memberName, Period period) {
        return new Level(
                name, Presentation.PLAIN, key, memberName, memberName, key, Optional.empty(), List.of(), period, Hide.NEVER);
    }
}
