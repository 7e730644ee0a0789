package org.lamina.sql.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.lamina.engine.Engine;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.RowQuery;
import org.lamina.engine.query.ScanReport;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Measure;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.sql.block.SetFunction;
import org.lamina.sql.term.EngineTerms;
import org.lamina.sql.term.Term;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** Steps that the engine runs. Every term given to it must be one that {@link EngineTerms#fits}. */
public record EngineSteps(Engine engine, QueryContext context) {
    /** Over fifty years of days. */
    private static final int MOST_MOMENTS = 20_000;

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
                        + clause("compute", query.measures()) + reads(query, conditions, keys),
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

    /**
     * The values besides NULL that a date or timestamp can have, perhaps with more. Empty unless they are few, and fewer than
     * the rows.
     *
     * @param type the input's, or DATE for the days of a timestamp
     */
    public Optional<Set<Object>> moments(Table table, Expression.Input input, DataType type) {
        TableSnapshot rows = context.snapshot().table(table.name());
        StoredColumn column = rows.column(input.path().first());
        long most = Math.min(MOST_MOMENTS, rows.rows());
        LongUnaryOperator inType = type.equals(input.type()) ? stored -> stored : StoredValues::dayOf;
        LongStream values;
        if (column.coded()) {
            long[] byCode = engine.valuesByCode(context.snapshot(), table.name(), input.path());
            if (byCode.length > most) {
                return Optional.empty();
            }
            values = Arrays.stream(byCode)
                    .filter(stored -> stored != StoredValues.NULL)
                    .map(inType);
        } else {
            Optional<Frame> frame = rows.segments().stream()
                    .map(segment -> segment.frame(column))
                    .reduce(Frame::union)
                    .filter(Frame::hasValues);
            if (frame.isEmpty()
                    || type.kind() != Kind.DATE
                    || inType.applyAsLong(frame.get().max())
                                    - inType.applyAsLong(frame.get().min())
                            >= most) {
                return Optional.empty();
            }
            values = LongStream.rangeClosed(
                    inType.applyAsLong(frame.get().min()),
                    inType.applyAsLong(frame.get().max()));
        }
        return Optional.of(values.mapToObj(stored -> requireNonNull(StoredValues.decode(stored, type)))
                .collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    private String reads(CubeQuery query, List<Term> conditions, List<Term> keys) {
        List<Misfits.Need> needs = new ArrayList<>();
        for (Term key : keys) {
            needs.add(new Misfits.Need(
                    "group by " + key,
                    new CubeQuery(query.table(), Expressions.TRUE, List.of(EngineTerms.expression(key)), List.of())));
        }
        for (Term condition : conditions) {
            needs.add(new Misfits.Need(
                    "filter by " + condition,
                    new CubeQuery(query.table(), EngineTerms.expression(condition), List.of(), List.of())));
        }
        for (Aggregation measure : query.measures()) {
            needs.add(new Misfits.Need(
                    "compute " + measure, new CubeQuery(query.table(), Expressions.TRUE, List.of(), List.of(measure))));
        }
        ScanReport report = engine.explain(query, context);
        boolean declared = !aggregatedValues(context.snapshot().model().tables().get(query.table()))
                .isEmpty();
        return "\n    reads " + report
                + new Misfits(engine, context)
                        .of(query, report, declared, needs)
                        .map(why -> "\n    no aggregate fits: " + why)
                        .orElse("");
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
