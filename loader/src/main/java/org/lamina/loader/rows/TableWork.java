package org.lamina.loader.rows;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lamina.engine.Engine;
import org.lamina.loader.request.Progress;
import org.lamina.loader.request.Staging;
import org.lamina.model.Model;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.table.Table;
import org.lamina.store.Transaction;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** What the steps of one load, merge or rewrite of one table share. */
public final class TableWork implements AutoCloseable {
    private final Engine engine;
    private final Limits limits;
    private final Staging staging;
    private final Model model;
    private final Table table;
    private final List<StoredColumn> columns;
    private final Spool spool;

    public TableWork(Engine engine, Limits limits, Path scratchFolder, Staging staging, String tableName) {
        Snapshot snapshot = staging.transaction().snapshot();
        this.engine = engine;
        this.limits = limits;
        this.staging = staging;
        this.model = snapshot.model();
        this.table = snapshot.table(tableName).table();
        this.columns = snapshot.table(tableName).columns();
        this.spool = new Spool(scratchFolder, limits.heapValues());
    }

    public Limits limits() {
        return limits;
    }

    public Transaction transaction() {
        return staging.transaction();
    }

    public Progress progress() {
        return staging.progress();
    }

    public Model model() {
        return model;
    }

    public Table table() {
        return table;
    }

    public List<StoredColumn> columns() {
        return columns;
    }

    public Spool spool() {
        return spool;
    }

    /** The table with all that has been staged so far. */
    public TableSnapshot current() {
        return transaction().snapshot().table(table.name());
    }

    /** Good for the rows that have been read so far. So is {@link #value}. */
    public Partitioning partitioning() {
        return Partitioning.of(engine, transaction().snapshot(), table.name());
    }

    public RowValue value(String column) {
        return RowValue.of(engine, transaction().snapshot(), table.name(), ColumnPath.of(column));
    }

    public Rows rowsOf(Segment segment) {
        return PackedRows.of(segment, columns);
    }

    public void lockMonths(Collection<Optional<YearMonth>> months) {
        List<LockName> names = months.stream()
                .map(month -> LockName.month(table.name(), month))
                .toList();
        transaction().locks().add(names, staging.lockWait());
    }

    public void checkCancelled() {
        staging.cancellation().check();
    }

    /** Runs the task on each item, on as many threads as the limits allow, and stops at the first failure. */
    public <T> void forEach(List<T> items, Consumer<T> task) {
        AtomicInteger next = new AtomicInteger();
        engine.runAll(Math.min(limits.workers(), items.size()), worker -> {
            try {
                for (int index = next.getAndIncrement(); index < items.size(); index = next.getAndIncrement()) {
                    checkCancelled();
                    task.accept(items.get(index));
                }
            } finally {
                next.set(items.size());
            }
        });
    }

    /** As {@link #forEach}, with the results in the items' order. */
    public <T, R> List<R> map(List<T> items, Function<T, R> task) {
        Map<Integer, R> results = new ConcurrentHashMap<>();
        List<Integer> indexes = IntStream.range(0, items.size()).boxed().toList();
        forEach(indexes, index -> results.put(index, task.apply(items.get(index))));
        return indexes.stream().map(index -> requireNonNull(results.get(index))).toList();
    }

    @Override
    public void close() {
        spool.close();
    }
}
