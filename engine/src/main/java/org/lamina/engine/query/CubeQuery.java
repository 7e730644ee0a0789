package org.lamina.engine.query;

import java.util.List;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Expression;

/**
 * Groups the rows of a table that pass a filter, and aggregates each group. Expressions reach other tables by paths, so
 * every row counts exactly once. As in SQL, a query that groups by nothing has one result row even when no row passes.
 */
public record CubeQuery(String table, Expression filter, List<Expression> groupBy, List<Aggregation> measures) {
    public CubeQuery {
        groupBy = List.copyOf(groupBy);
        measures = List.copyOf(measures);
    }
}
