package org.lamina.engine;

import java.util.Collection;
import java.util.List;
import java.util.function.IntConsumer;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.RowCursor;
import org.lamina.engine.query.RowQuery;
import org.lamina.engine.query.ScanReport;
import org.lamina.model.expression.ColumnPath;
import org.lamina.store.Transaction;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;

/**
 * Answers queries on any snapshot of one store, on all cores, and keeps aggregates up to date. It caches the look-up
 * arrays that it derives from dimensions, and never a result.
 */
@SuppressWarnings("DoNotCallSuggester")
public final class Engine implements AutoCloseable {
    public CubeResult aggregate(CubeQuery query, QueryContext context) {
        throw new UnsupportedOperationException();
    }

    /** What {@link #aggregate} would read. */
    public ScanReport explain(CubeQuery query, QueryContext context) {
        throw new UnsupportedOperationException();
    }

    public RowCursor scan(RowQuery query, QueryContext context) {
        throw new UnsupportedOperationException();
    }

    /**
     * Stages every declared aggregate that the staged segments lack, and retires those that the model or a changed
     * dimension has outdated. Call it last before a commit, with the tables that changed; the tables that refer to them
     * are covered too. Returns the number of files staged.
     */
    public int refreshAggregates(Transaction transaction, Collection<String> changedTables, Cancellation cancellation) {
        throw new UnsupportedOperationException();
    }

    /** The aggregate files of a table that are in use and differ from what their segment gives now. */
    public List<Segment> wrongAggregates(String table, QueryContext context) {
        throw new UnsupportedOperationException();
    }

    /**
     * The {@link StoredValues} that a path through a reference gives, indexed by the code of its first column. The
     * array is shared: do not change it.
     */
    public long[] valuesByCode(Snapshot snapshot, String table, ColumnPath path) {
        throw new UnsupportedOperationException();
    }

    /** Runs the tasks on the engine's threads and the caller's. The first failure is thrown once all have stopped. */
    public void runAll(int taskCount, IntConsumer task) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
