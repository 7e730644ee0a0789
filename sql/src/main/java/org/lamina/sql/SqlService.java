package org.lamina.sql;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.RowCursor;
import org.lamina.model.Model;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.semantic.Access;
import org.lamina.semantic.Catalog;
import org.lamina.semantic.SemanticLayer;
import org.lamina.sql.catalog.SqlCatalog;
import org.lamina.sql.catalog.SystemTable;
import org.lamina.sql.parse.CompiledStatement;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.parse.Statements;
import org.lamina.sql.run.Cursor;
import org.lamina.sql.run.EngineSteps;

/** Answers SQL. One instance serves any number of threads. Every mistake is a {@link LaminaException}. */
public final class SqlService {
    /** Longer text is refused, in characters. */
    public static final int LONGEST_STATEMENT = 1_000_000;

    private static final List<Column> PLAN_COLUMNS = List.of(new Column("plan", DataType.TEXT));

    private final Engine engine;
    private final SemanticLayer semantics;
    private final List<SystemTable> systemTables;

    /** By the model's identity, and then by role. */
    private final Cache<Model, Map<Optional<String>, Statements>> statements = CacheBuilder.newBuilder()
            .weakKeys()
            .maximumSize(2)
            .concurrencyLevel(1)
            .build();

    public SqlService(Engine engine, List<SystemTable> systemTables) {
        this.engine = engine;
        this.semantics = new SemanticLayer(engine);
        this.systemTables = List.copyOf(systemTables);
    }

    /** Runs a query, or an EXPLAIN of one. */
    public SqlResult query(SqlRequest request, QueryContext context) {
        if (Statements.explained(request.sql()).isPresent()) {
            return result(
                    PLAN_COLUMNS, Cursor.over(Lists.transform(explain(request, context), line -> new Object[] {line})));
        }
        return guarded(() -> {
            Statements.Bound bound = bind(request.sql(), request, context);
            return result(
                    bound.statement().columns(),
                    run(bound, request, context).plan().rows().get());
        });
    }

    /** The lines of the plan, which name the aggregate or the facts that each engine query reads. */
    public List<String> explain(SqlRequest request, QueryContext context) {
        String query = Statements.explained(request.sql()).orElse(request.sql());
        return guarded(
                () -> run(bind(query, request, context), request, context).explain());
    }

    /** Checks a statement without running it. */
    public SqlSignature describe(String sql, Optional<String> role, QueryContext context) {
        Optional<String> explained = Statements.explained(checked(sql));
        CompiledStatement statement = guarded(() -> statements(role, context).describe(explained.orElse(sql)));
        return new SqlSignature(explained.isPresent() ? PLAN_COLUMNS : statement.columns(), statement.parameters());
    }

    /** The columns that {@link #query} would give, whose types may follow from the parameters' values. */
    public List<Column> columns(SqlRequest request, QueryContext context) {
        Optional<String> explained = Statements.explained(request.sql());
        Statements.Bound bound = guarded(() -> bind(explained.orElse(request.sql()), request, context));
        return explained.isPresent() ? PLAN_COLUMNS : bound.statement().columns();
    }

    /** The tables and views that a role can name. */
    public SqlCatalog catalog(Optional<String> role, QueryContext context) {
        return statements(role, context).catalog();
    }

    private Statements.Bound bind(String sql, SqlRequest request, QueryContext context) {
        return statements(request.role(), context).bind(checked(sql), request.parameters());
    }

    private StatementRun run(Statements.Bound bound, SqlRequest request, QueryContext context) {
        Supplier<Catalog> catalog = Suppliers.memoize(() -> semantics.open(context, new Access(request.role())));
        return new StatementRun(bound, catalog, new EngineSteps(engine, context), request);
    }

    private Statements statements(Optional<String> role, QueryContext context) {
        return statements
                .asMap()
                .computeIfAbsent(context.snapshot().model(), model -> new ConcurrentHashMap<>())
                .computeIfAbsent(
                        role,
                        _ -> new Statements(SqlCatalog.of(semantics.open(context, new Access(role)), systemTables)));
    }

    private static String checked(String sql) {
        if (sql.length() > LONGEST_STATEMENT) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A statement may have " + LONGEST_STATEMENT + " characters; this one has " + sql.length() + ".");
        }
        return sql;
    }

    private static <T> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (StackOverflowError e) {
            throw Mistakes.tooDeep(e);
        }
    }

    private static SqlResult result(List<Column> columns, Cursor cursor) {
        return new SqlResult() {
            private Cursor rows = cursor;

            @Override
            public List<Column> columns() {
                return columns;
            }

            @Override
            public @Nullable List<@Nullable Object> next() {
                try {
                    @Nullable Object[] row = rows.next();
                    return row == null ? null : Arrays.asList(row);
                } catch (StackOverflowError e) {
                    throw Mistakes.tooDeep(e);
                }
            }

            @Override
            public Optional<RowCursor> batches() {
                return rows.batches();
            }

            @Override
            public void close() {
                rows = () -> null;
            }
        };
    }
}
