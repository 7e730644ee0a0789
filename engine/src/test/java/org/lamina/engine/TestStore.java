package org.lamina.engine;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.type.DataType;
import org.lamina.model.yaml.ModelReader;
import org.lamina.store.Store;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.file.StoredValues;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.SegmentRows;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.SnapshotLease;

/** A real store and engine in a folder, filled without the loader. */
public final class TestStore implements AutoCloseable {
    private final Store store;
    private final Engine engine = new Engine();
    private SnapshotLease lease;

    /** Deploys a model whose expressions are plain columns. */
    public TestStore(Path folder, String yaml) {
        this(folder, yaml, (sql, table, tables) -> {
            throw new IllegalArgumentException("No compiler for " + sql);
        });
    }

    public TestStore(Path folder, String yaml, ExpressionCompiler compiler) {
        store = Store.openOrCreate(folder);
        change(transaction -> transaction.deploy(ModelReader.read(folder.resolve("model.yaml"), yaml, compiler)));
    }

    /** One row. Values may be null, of their kind's class, or anything whose text spells such a value. */
    public static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    public Store store() {
        return store;
    }

    public Engine engine() {
        return engine;
    }

    /** A context on the latest snapshot, good until the next call. */
    public QueryContext context() {
        if (lease != null) {
            lease.close();
        }
        lease = store.pin();
        return QueryContext.on(lease.snapshot());
    }

    /** Commits the rows, with columns in the model's order, as one segment with its aggregates. */
    public TestStore append(String table, List<List<Object>> rows) {
        change(transaction -> stage(transaction, table, rows));
        return this;
    }

    /** Commits the rows in place of all that the table has. */
    public TestStore replace(String table, List<List<Object>> rows) {
        change(transaction -> {
            transaction.snapshot().table(table).segments().forEach(transaction::retire);
            stage(transaction, table, rows);
        });
        return this;
    }

    public void change(Consumer<Transaction> change) {
        try (HeldLocks locks = store.locks().acquire(List.of(LockName.STORE), "test", Duration.ZERO);
                Transaction transaction = store.begin(locks)) {
            change.accept(transaction);
            engine.refreshAggregates(
                    transaction, transaction.snapshot().model().tables().names(), new Cancellation());
            transaction.commit("test");
        }
    }

    /** Stages the rows and leaves the aggregates as they are. */
    public static void stage(Transaction transaction, String table, List<List<Object>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        List<StoredColumn> columns = transaction.snapshot().table(table).columns();
        transaction.addSegment(table, new FileEntry.Rows(Optional.empty(), true), new SegmentRows() {
            @Override
            public int count() {
                return rows.size();
            }

            @Override
            public long[] column(StoredColumn column) {
                int index = columns.indexOf(column);
                return rows.stream()
                        .mapToLong(row -> encode(transaction, table, column, row.get(index)))
                        .toArray();
            }

            @Override
            public long[] batches() {
                return new long[rows.size()];
            }
        });
    }

    @Override
    public void close() {
        engine.close();
        store.close();
    }

    private static long encode(Transaction transaction, String table, StoredColumn column, Object value) {
        if (value == null) {
            return column.storedNull();
        }
        if (column.type().isText()) {
            return transaction.appender(table, column).code(value.toString());
        }
        long stored = StoredValues.encode(typed(value.toString(), column.type()), column.type());
        return column.coded() ? transaction.appender(table, column).code(stored) : stored;
    }

    private static Object typed(String text, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INTEGER, BIGINT -> Long.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case DOUBLE -> Double.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
            case TEXT -> text;
        };
    }
}
