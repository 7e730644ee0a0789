package org.lamina.model.cube;

import java.util.List;
import java.util.Optional;
import org.lamina.model.expression.Expression;

/**
 * One way to slice a cube.
 *
 * @param via the references that lead from the facts to the dimension's table; empty for a dimension on fact columns
 * @param calendar for a calendar dimension, the date (read from the dimension's table) that its levels derive from
 */
public record Dimension(String name, List<String> via, Optional<Expression> calendar, List<Hierarchy> hierarchies) {
    public Dimension {
        via = List.copyOf(via);
        hierarchies = List.copyOf(hierarchies);
    }
}
