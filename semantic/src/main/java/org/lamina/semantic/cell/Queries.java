package org.lamina.semantic.cell;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.lamina.engine.Engine;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.RowCursor;
import org.lamina.engine.query.RowQuery;
import org.lamina.semantic.QueryTrace;

/** Runs one statement's engine queries, and remembers what they read. */
public final class Queries {
    private final Engine engine;
    private final QueryContext context;
    private final List<QueryTrace> trace = Collections.synchronizedList(new ArrayList<>());

    public Queries(Engine engine, QueryContext context) {
        this.engine = engine;
        this.context = context;
    }

    public List<QueryTrace> trace() {
        return List.copyOf(trace);
    }

    public RowCursor scan(RowQuery query) {
        return engine.scan(query, context);
    }

    CubeResult aggregate(CubeQuery query) {
        CubeResult result = engine.aggregate(query, context);
        trace.add(new QueryTrace(query, result.report()));
        return result;
    }

    MemoryBudget newBudget() {
        return new MemoryBudget(context.memoryLimit());
    }

    /** Sends rows through a stage, unless the statement is cancelled. */
    void feed(int rows, Stage stage) {
        for (int row = 0; row < rows; row++) {
            context.cancellation().check();
            stage.accept(row, 1);
        }
    }
}
