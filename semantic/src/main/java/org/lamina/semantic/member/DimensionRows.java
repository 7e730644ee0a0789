package org.lamina.semantic.member;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.Engine;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.RowCursor;
import org.lamina.engine.query.RowQuery;
import org.lamina.model.cube.Bridge;
import org.lamina.model.cube.Calendar;
import org.lamina.model.cube.Dimension;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.store.snapshot.TableSnapshot;

/** The rows that one cube's dimension takes its members from, in one snapshot. */
public final class DimensionRows {
    private record Strays(String fact, Optional<Bridge> bridge, List<String> via) {}

    private record Links(String table, List<Expression> expressions) {}

    private record Years(String table, Expression year) {}

    private final Engine engine;
    private final QueryContext context;
    private final Derived derived;
    private final String fact;
    private final Dimension dimension;
    private final Table start;
    private final Table table;

    public DimensionRows(Engine engine, QueryContext context, Derived derived, String fact, Dimension dimension) {
        this.engine = engine;
        this.context = context;
        this.derived = derived;
        this.fact = fact;
        this.dimension = dimension;
        this.start = tables().get(dimension.bridge().map(Bridge::table).orElse(fact));
        this.table = tables().follow(start, dimension.via());
    }

    public Dimension dimension() {
        return dimension;
    }

    public String table() {
        return table.name();
    }

    /** Each combination of values once. */
    public Batch distinct(List<Expression> expressions) {
        return distinct(table, expressions);
    }

    /** What the keys of the dimension's bridge lead to. The expressions read the bridge. */
    public BridgeIndex bridgeIndex(List<Expression> values) {
        List<Expression> all = Stream.concat(
                        Stream.of(dimension.bridge().orElseThrow().key()), values.stream())
                .toList();
        return derived.get(
                new Links(start.name(), all),
                versions(start, all),
                BridgeIndex.class,
                () -> new BridgeIndex(distinct(start, all), new MemoryBudget(context.memoryLimit())));
    }

    boolean hidesUnmatched() {
        return context.snapshot().model().hidesUnmatched();
    }

    /** Whether any fact leads to no row, and so needs the unknown member. */
    public boolean hasStrays() {
        List<TableSnapshot> read = new ArrayList<>(versions(start, matched()));
        dimension.bridge().ifPresent(bridge -> {
            read.addAll(versions(start, List.of(bridge.key())));
            read.addAll(versions(tables().get(fact), List.of(bridge.factKey())));
        });
        return derived.get(
                new Strays(fact, dimension.bridge(), dimension.via()),
                read,
                Boolean.class,
                () -> hasUnmatchedRows()
                        || dimension.bridge().filter(this::hasFactsOutside).isPresent());
    }

    /** Each combination of values at least once. A table of facts is summed up first, perhaps from its aggregates. */
    void read(List<Expression> expressions, Consumer<Batch> reader) {
        if (dimension.via().isEmpty()) {
            reader.accept(distinct(expressions));
            return;
        }
        RowCursor cursor = engine.scan(new RowQuery(table.name(), Expressions.TRUE, expressions), context);
        for (int rows = cursor.nextBatch(); rows > 0; rows = cursor.nextBatch()) {
            reader.accept(new Batch(rows, cursor.columns()));
        }
    }

    /** The years that rows lie in, with NULL if one has no date. */
    List<?> years(Calendar calendar) {
        List<Expression> year = List.of(calendar.units().get(0).level().key());
        return derived.get(new Years(table.name(), year.get(0)), versions(year), List.class, () -> {
            Batch batch = distinct(year);
            List<@Nullable Object> years = new ArrayList<>();
            IntStream.range(0, batch.rows())
                    .forEach(row -> years.add(batch.columns().get(0).value(row)));
            return years;
        });
    }

    /** The states of all the tables that expressions over these rows read. */
    List<TableSnapshot> versions(List<Expression> expressions) {
        return versions(table, expressions);
    }

    private Batch distinct(Table from, List<Expression> expressions) {
        CubeResult result =
                engine.aggregate(new CubeQuery(from.name(), Expressions.TRUE, expressions, List.of()), context);
        return new Batch(result.rowCount(), result.keys());
    }

    private List<TableSnapshot> versions(Table from, List<Expression> expressions) {
        Set<TableSnapshot> read = new LinkedHashSet<>(List.of(context.snapshot().table(from.name())));
        for (Expression expression : expressions) {
            for (Expression.Input input : expression.inputs()) {
                List<String> path = input.path().names();
                for (int steps = 1; steps <= path.size() - (input instanceof Expression.Matched ? 0 : 1); steps++) {
                    read.add(context.snapshot()
                            .table(tables().follow(from, path.subList(0, steps)).name()));
                }
            }
        }
        return List.copyOf(read);
    }

    private List<Expression> matched() {
        return dimension.via().isEmpty() ? List.of() : List.of(new Expression.Matched(new ColumnPath(dimension.via())));
    }

    private boolean hasUnmatchedRows() {
        return matched().stream().anyMatch(matched -> hasRowsWithout(start.name(), matched));
    }

    private boolean hasFactsOutside(Bridge bridge) {
        return hasRowsWithout(
                fact,
                new Expression.In(
                        List.of(bridge.factKey()), bridgeIndex(List.of()).keys(group -> true)));
    }

    private boolean hasRowsWithout(String name, Expression condition) {
        CubeQuery count = new CubeQuery(
                name, Expressions.call(Operator.NOT, condition), List.of(), List.of(Aggregation.COUNT_ROWS));
        return engine.aggregate(count, context).measures().get(0).doubleValue(0) > 0;
    }

    private Tables tables() {
        return context.snapshot().model().tables();
    }
}
