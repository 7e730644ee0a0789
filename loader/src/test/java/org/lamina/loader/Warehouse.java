package org.lamina.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.engine.Engine;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.ResultColumn;
import org.lamina.engine.query.RowCursor;
import org.lamina.engine.query.RowQuery;
import org.lamina.loader.csv.CsvFile;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.request.MergeResult;
import org.lamina.loader.request.Progress;
import org.lamina.loader.request.Staging;
import org.lamina.loader.rows.Limits;
import org.lamina.loader.source.RowSource;
import org.lamina.model.cube.Measure;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.model.table.Table;
import org.lamina.model.yaml.ModelReader;
import org.lamina.store.Store;
import org.lamina.store.Transaction;
import org.lamina.store.file.Disk;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;

/** A real store, engine and loader in a folder, where each call is one committed run. */
final class Warehouse implements AutoCloseable {
    /** So small that a few rows take several blocks, passes and segments, and a scratch file. */
    static final Limits TINY = new Limits(2, 64, 200, 7, 70);

    /** Knows only {@code a * b}, over two columns. */
    private static final ExpressionCompiler PRODUCTS = (sql, table, tables) -> Expressions.call(
            Operator.MULTIPLY,
            Splitter.on(" * ")
                    .splitToStream(sql)
                    .<Expression>map(name -> tables.value(table, ColumnPath.of(name)))
                    .toList());

    private final Path folder;
    private final Limits limits;
    private final Engine engine = new Engine();
    private Store store;
    private Loader loader;
    private int filesWritten;

    Warehouse(Path folder, String model) {
        this(folder, model, Limits.ofRuntime());
    }

    Warehouse(Path folder, String model, Limits limits) {
        this.folder = folder;
        this.limits = limits;
        open();
        deploy(model);
    }

    /** Returns the tables that had to be rewritten. */
    List<String> deploy(String model) {
        return run(LockName.STORE, staging -> {
            staging.transaction().deploy(ModelReader.read(folder.resolve("model.yaml"), model, PRODUCTS));
            return loader.conform(staging);
        });
    }

    void reopen() {
        store.close();
        open();
    }

    RowSource file(String name, byte[] content) {
        try {
            return new CsvFile(Files.write(folder.resolve(name), content), name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    RowSource file(String name, String text) {
        return file(name, text.getBytes(StandardCharsets.UTF_8));
    }

    /** A file at a path of its own. */
    RowSource file(String text) {
        return file("file" + ++filesWritten + ".csv", text);
    }

    LoadResult load(Load load) {
        return run(LockName.table(load.table()), staging -> loader.load(load, staging));
    }

    /** In the table's default mode. */
    LoadResult load(String table, RowSource... sources) {
        return load(new Load(table, List.of(sources), defaultMode(table), new Identity.ByContent()));
    }

    LoadResult load(String table, String text) {
        return load(table, defaultMode(table), text);
    }

    LoadResult load(String table, LoadMode mode, String text) {
        return load(new Load(table, List.of(file(text)), mode, new Identity.ByContent()));
    }

    LoadResult loadBatch(String table, String id, String text) {
        return load(new Load(table, List.of(file(text)), defaultMode(table), new Identity.ById(id)));
    }

    /** Writes the files, and loads them by their paths in the order of their names. */
    LoadResult process(String table, Map<String, String> files) {
        return process(table, defaultMode(table), files);
    }

    LoadResult process(String table, LoadMode mode, Map<String, String> files) {
        List<RowSource> sources = new TreeMap<>(files)
                .entrySet().stream()
                        .map(each -> file(each.getKey(), each.getValue()))
                        .toList();
        return load(new Load(table, sources, mode, new Identity.ByPath()));
    }

    LoadResult unload(String table, String id) {
        return run(LockName.table(table), staging -> loader.unload(table, id, staging));
    }

    MergeResult merge(String table, Optional<YearMonth> month) {
        return run(LockName.month(table, month), staging -> loader.merge(table, month, staging));
    }

    void mergeAll(String table) {
        for (List<Optional<YearMonth>> months = unmerged(table); !months.isEmpty(); months = unmerged(table)) {
            assertThat(merge(table, months.get(0)).segmentsBefore()).isPositive();
        }
    }

    List<Optional<YearMonth>> unmerged(String table) {
        return read(snapshot -> loader.unmergedMonths(snapshot, table));
    }

    List<Optional<YearMonth>> due(String table) {
        return read(snapshot -> loader.dueMonths(snapshot, table));
    }

    List<Segment> segments(String table) {
        return read(snapshot -> List.copyOf(snapshot.table(table).segments()));
    }

    /** The ids of a month's files, such as those of "2024-01". */
    List<String> segmentIds(String table, String month) {
        return segments(table).stream()
                .filter(segment -> segment.month().equals(Optional.of(YearMonth.parse(month))))
                .map(Segment::id)
                .toList();
    }

    /** Each row as its values with bars between them, in stored order. */
    List<String> rows(String table) {
        return read(snapshot -> {
            List<String> columns = snapshot.table(table).table().columnNames();
            RowCursor cursor = engine.scan(
                    new RowQuery(table, Expressions.TRUE, values(snapshot, table, columns)), QueryContext.on(snapshot));
            List<String> rows = new ArrayList<>();
            for (int count = cursor.nextBatch(); count > 0; count = cursor.nextBatch()) {
                rows.addAll(lines(cursor.columns(), count));
            }
            return rows;
        });
    }

    /** The stored measures of a table's cube, grouped by paths. Aggregates and facts have to agree on them. */
    List<String> totals(String table, String... groupBy) {
        return read(snapshot -> {
            List<Aggregation> measures = snapshot.model().cubes().stream()
                    .filter(cube -> cube.fact().equals(table))
                    .flatMap(cube -> cube.storedMeasures().stream())
                    .map(Measure.Stored::aggregation)
                    .toList();
            CubeQuery query =
                    new CubeQuery(table, Expressions.TRUE, values(snapshot, table, List.of(groupBy)), measures);
            QueryContext context = QueryContext.on(snapshot);
            List<String> fromFacts = lines(engine.aggregate(query, context.withAggregates(false)));
            assertThat(lines(engine.aggregate(query, context))).isEqualTo(fromFacts);
            return fromFacts;
        });
    }

    <T> T read(Function<Snapshot, T> reader) {
        try (SnapshotLease lease = store.pin()) {
            return reader.apply(lease.snapshot());
        }
    }

    /** Asserts that the work fails and leaves the store as it was, and gives the failure's message. */
    String refusal(ErrorCode code, Runnable work) {
        long snapshot = read(Snapshot::id);
        Set<Path> files = storeFiles();
        LaminaException failure = catchThrowableOfType(LaminaException.class, work::run);
        assertThat(failure).as("the refusal").isNotNull();
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        assertThat(read(Snapshot::id)).isEqualTo(snapshot);
        assertThat(storeFiles()).isEqualTo(files);
        return failure.getMessage();
    }

    Loader loader() {
        return loader;
    }

    <T> T run(LockName lock, Function<Staging, T> work) {
        try (HeldLocks locks = store.locks().acquire(List.of(lock), "test", Duration.ZERO);
                Transaction transaction = store.begin(locks)) {
            Cancellation cancellation = new Cancellation();
            T result = work.apply(new Staging(transaction, Duration.ZERO, cancellation, Progress.NONE));
            if (!transaction.isEmpty()) {
                engine.refreshAggregates(
                        transaction, transaction.snapshot().model().tables().names(), cancellation);
                transaction.commit("test");
            }
            return result;
        }
    }

    @Override
    public void close() {
        engine.close();
        store.close();
    }

    private void open() {
        store = Store.openOrCreate(
                folder.resolve("store"),
                new UnsyncedDisk(),
                Clock.fixed(Instant.parse("2024-06-15T12:00:00Z"), ZoneOffset.UTC));
        loader = new Loader(store, engine, limits);
    }

    private LoadMode defaultMode(String table) {
        return read(snapshot -> LoadMode.defaultFor(snapshot.table(table).table()));
    }

    private Set<Path> storeFiles() {
        try (Stream<Path> files = Files.walk(store.folder())) {
            return files.filter(file -> file.getFileName().toString().matches("scratch.*|.*\\.arrow"))
                    .collect(Collectors.toSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Expression> values(Snapshot snapshot, String table, List<String> paths) {
        Table from = snapshot.table(table).table();
        return paths.stream()
                .<Expression>map(path -> snapshot.model()
                        .tables()
                        .value(from, new ColumnPath(Splitter.on('.').splitToList(path))))
                .toList();
    }

    private static List<String> lines(CubeResult result) {
        List<ResultColumn> columns = Stream.concat(result.keys().stream(), result.measures().stream())
                .toList();
        return lines(columns, result.rowCount()).stream().sorted().toList();
    }

    private static List<String> lines(List<ResultColumn> columns, int count) {
        return IntStream.range(0, count)
                .mapToObj(row -> columns.stream()
                        .map(column -> String.valueOf(column.value(row)))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    /** Nothing here loses power, and syncing would take most of the tests' time. */
    private static final class UnsyncedDisk implements Disk {
        @Override
        public void sync(Path file) {}

        @Override
        public void syncFolder(Path path) {}
    }
}
