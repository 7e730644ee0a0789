package org.lamina.engine;

import java.util.Collection;
import java.util.List;
import java.util.function.IntConsumer;
import org.lamina.engine.aggregate.AggregateKeeper;
import org.lamina.engine.aggregate.Cuboids;
import org.lamina.engine.aggregate.Outliner;
import org.lamina.engine.lookup.LookupCache;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.RowCursor;
import org.lamina.engine.query.RowQuery;
import org.lamina.engine.query.ScanReport;
import org.lamina.engine.scan.CubeScan;
import org.lamina.engine.scan.RowScan;
import org.lamina.engine.scan.Workers;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.table.Tables;
import org.lamina.store.Transaction;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;

/**
 * Answers queries on any snapshot of one store, on all cores, and keeps aggregates up to date. It caches the look-up
 * arrays that it derives from dimensions, and never a result.
 */
public final class Engine implements AutoCloseable {
    private final LookupCache cache = new LookupCache(Runtime.getRuntime().maxMemory() / 4);
    private final Cuboids cuboids = new Cuboids();
    private final Workers workers = new Workers();

    public CubeResult aggregate(CubeQuery query, QueryContext context) {
        return new CubeScan(query, lookups(query.table(), context), cuboids).run(workers);
    }

    /** What {@link #aggregate} would read. */
    public ScanReport explain(CubeQuery query, QueryContext context) {
        return new CubeScan(query, lookups(query.table(), context), cuboids).report();
    }

    public RowCursor scan(RowQuery query, QueryContext context) {
        return new RowScan(query, lookups(query.table(), context));
    }

    /**
     * Stages every declared aggregate that the staged segments lack, and retires those that the model or a changed
     * dimension has outdated. Call it last before a commit, with the tables that changed; the tables that refer to them
     * are covered too. Returns the number of files staged.
     */
    public int refreshAggregates(Transaction transaction, Collection<String> changedTables, Cancellation cancellation) {
        QueryContext context = QueryContext.on(transaction.snapshot()).withCancellation(cancellation);
        int staged = 0;
        for (String table : context.snapshot().model().tables().reaching(changedTables)) {
            staged += new AggregateKeeper(lookups(table, context), cuboids, workers).refresh(transaction);
        }
        return staged;
    }

    /** Stages an outline that goes on answering from aggregates in the place of a segment, and returns it. */
    public Segment outline(Transaction transaction, Segment facts) {
        return Outliner.stage(
                facts, lookups(facts.entry().table(), QueryContext.on(transaction.snapshot())), cuboids, transaction);
    }

    /** The aggregate files of a table that are in use and differ from what their segment gives now. */
    public List<Segment> wrongAggregates(String table, QueryContext context) {
        return new AggregateKeeper(lookups(table, context), cuboids, workers).findWrong();
    }

    /**
     * The {@link StoredValues} that a path through a reference gives, indexed by the code of its first column. The
     * array is shared: do not change it.
     */
    public long[] valuesByCode(Snapshot snapshot, String table, ColumnPath path) {
        Tables tables = snapshot.model().tables();
        return lookups(table, QueryContext.on(snapshot)).valuesByCode(tables.value(tables.get(table), path));
    }

    /** Runs the tasks on the engine's threads and the caller's. The first failure is thrown once all have stopped. */
    public void runAll(int taskCount, IntConsumer task) {
        workers.runAll(taskCount, task);
    }

    public void clearCache() {
        cache.clear();
    }

    @Override
    public void close() {
        workers.close();
    }

    private TableLookups lookups(String table, QueryContext context) {
        return new TableLookups(table, context, cache);
    }
}
