package org.lamina.model.cube;

import java.util.List;
import org.lamina.model.expression.Expression;

/**
 * A summary of a cube's stored measures that loads keep up to date.
 *
 * @param name the levels as the model lists them, such as {@code [Date.Month, Product.Category]}
 * @param keys the keys of those levels and of the levels above them, as seen from the facts
 */
public record Aggregate(String name, List<Expression> keys) {
    public Aggregate {
        keys = List.copyOf(keys);
    }
}
