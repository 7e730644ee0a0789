package org.lamina.engine.query;

import java.util.List;
import org.lamina.model.expression.Expression;

/** Lists expressions for each row of a table that passes a filter, in stored order. */
public record RowQuery(String table, Expression filter, List<Expression> outputs) {
    public RowQuery {
        outputs = List.copyOf(outputs);
    }
}
