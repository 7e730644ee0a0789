package org.lamina.sql.run;

import com.google.common.base.Joiner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lamina.engine.Engine;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.RowQuery;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Measure;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.table.Table;
import org.lamina.sql.block.SetFunction;
import org.lamina.sql.term.EngineTerms;
import org.lamina.sql.term.Term;

/** Steps that the engine runs. Every term given to it must be one that {@link EngineTerms#fits}. */
public record EngineSteps(Engine engine, QueryContext context) {
    public Step scan(Table table, List<Term> conditions, List<Term> outputs) {
        RowQuery query = new RowQuery(table.name(), filter(conditions), EngineTerms.expressions(outputs));
        return new Step(
                () -> "Engine scan of " + table.name() + clause("columns", outputs) + clause("where", conditions),
                List.of(),
                outputs,
                () -> EngineRows.of(engine.scan(query, context), context.cancellation()));
    }

    /** Rows of the keys and then the calls, whose layout is still to be named. */
    public Step aggregate(Table table, List<Term> conditions, List<Term> keys, List<SetFunction> calls) {
        CubeQuery query = query(table, conditions, keys, calls);
        return new Step(
                () -> "Engine aggregation of " + table.name() + clause("where", conditions) + clause("group by", keys)
                        + clause("compute", query.measures()) + "\n    reads " + engine.explain(query, context),
                List.of(),
                List.of(),
                () -> EngineRows.of(engine.aggregate(query, context), context.cancellation()));
    }

    /** What the table's aggregates sum, count and so on, if it has any that may be used. */
    public Set<Expression> aggregatedValues(Table table) {
        Set<Expression> values = new HashSet<>();
        for (Cube cube : context.snapshot().model().cubes()) {
            if (context.useAggregates()
                    && cube.fact().equals(table.name())
                    && !cube.aggregates().isEmpty()) {
                values.add(Aggregation.COUNT_ROWS.argument());
                cube.storedMeasures().stream()
                        .map(Measure.Stored::aggregation)
                        .filter(measure -> measure.aggregator() != Aggregator.DISTINCT_COUNT)
                        .forEach(measure -> values.add(measure.argument()));
            }
        }
        return values;
    }

    /** Whether an aggregate would answer some of that aggregation. */
    public boolean hasAggregate(Table table, List<Term> conditions, List<Term> keys, List<SetFunction> calls) {
        return engine.explain(query(table, conditions, keys, calls), context).reads().stream()
                .anyMatch(read -> read.aggregate().isPresent());
    }

    private static CubeQuery query(Table table, List<Term> conditions, List<Term> keys, List<SetFunction> calls) {
        List<Aggregation> measures = new ArrayList<>();
        for (SetFunction call : calls) {
            measures.add(new Aggregation(
                    call.aggregator().orElseThrow(),
                    EngineTerms.expression(call.arguments().get(0))));
        }
        return new CubeQuery(table.name(), filter(conditions), EngineTerms.expressions(keys), measures);
    }

    private static Expression filter(List<Term> conditions) {
        return Expressions.and(EngineTerms.expressions(conditions));
    }

    private static String clause(String name, List<?> items) {
        return items.isEmpty() ? "" : "\n    " + name + " " + Joiner.on(", ").join(items);
    }
}
