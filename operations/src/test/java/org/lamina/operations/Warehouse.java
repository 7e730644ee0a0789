package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.loader.csv.CsvFile;
import org.lamina.loader.request.LoadMode;
import org.lamina.mdx.MdxRequest;
import org.lamina.mdx.MdxService;
import org.lamina.mdx.result.CellSet;
import org.lamina.model.type.Values;
import org.lamina.operations.request.FolderAccess;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.operations.request.Settings;
import org.lamina.semantic.Access;
import org.lamina.semantic.SemanticLayer;
import org.lamina.sql.SqlRequest;
import org.lamina.sql.SqlResult;
import org.lamina.sql.SqlService;
import org.lamina.store.Store;
import org.lamina.store.file.Disk;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;

/** A real store in a folder, with the operations on it and short ways to run and ask them. */
final class Warehouse implements AutoCloseable {
    private final Path folder;
    private final MovableClock clock = new MovableClock();
    private final Engine engine = new Engine();
    private final MdxService mdx = new MdxService();
    private final Map<String, String> environment = new HashMap<>();
    private Store store;
    private Operations operations;
    private SqlService sql;
    private SemanticLayer semantic;

    Warehouse(Path folder) {
        this.folder = folder;
        open(Disk.REAL);
    }

    Store store() {
        return store;
    }

    Engine engine() {
        return engine;
    }

    Operations operations() {
        return operations;
    }

    MovableClock clock() {
        return clock;
    }

    void restart() {
        restart(Disk.REAL);
    }

    void restart(Disk disk) {
        operations.close();
        store.close();
        open(disk);
    }

    void restartWith(String variable, String value) {
        environment.put(variable, value);
        restart();
    }

    /** Writes a file beside the model. */
    Path write(String name, String text) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Request.Deploy deployment(String model) {
        return new Request.Deploy(write("model.yaml", model), model, false, false);
    }

    RunResult deploy(String model) {
        return run(deployment(model));
    }

    Request.Load loading(String table, String csv, LoadMode mode, String batch) {
        Path file = write("loads/" + UUID.randomUUID() + ".csv", csv);
        return new Request.Load(
                table, List.of(new CsvFile(file, "rows.csv")), Optional.ofNullable(mode), Optional.ofNullable(batch));
    }

    RunResult load(String table, String csv) {
        return run(loading(table, csv, null, null));
    }

    RunResult process(String... tables) {
        return run(Request.Process.of(tables));
    }

    RunResult verifySource() {
        return run(new Request.Verify(List.of(), true, false, false));
    }

    RunResult repair(boolean dropPurged) {
        return run(new Request.Verify(List.of(), true, true, dropPurged));
    }

    RunResult backup(Path to, boolean full) {
        return run(new Request.Backup(to, full));
    }

    Request.Archive archiving(String month, boolean detach) {
        return new Request.Archive("sale", YearMonth.parse(month), false, folder.resolve("cold"), detach);
    }

    RunResult archive(String month) {
        return run(archiving(month, false));
    }

    RunResult unarchive(String month) {
        return run(new Request.Unarchive("sale", Optional.of(YearMonth.parse(month)), Optional.empty()));
    }

    /** Where a month of the sales has gone. */
    Path archiveFile(String month) {
        return Path.of(ask("SELECT archive FROM partitions WHERE partition_month = '" + month + "'")
                .get(0));
    }

    /** As {@link #ask(String)}, for a query that only aggregates can answer. */
    List<String> askAggregates(String query) {
        return latest(snapshot -> ask(query, QueryContext.on(snapshot)));
    }

    List<String> askMdxOfAggregates(String set) {
        return latest(snapshot -> askMdx(set, QueryContext.on(snapshot)));
    }

    List<String> askAs(String role, String query) {
        return latest(snapshot -> ask(SqlRequest.of(query).withRole(Optional.of(role)), QueryContext.on(snapshot)));
    }

    /** Runs what has to succeed. */
    RunResult run(Request request) {
        return attempt(request).orThrow();
    }

    RunResult attempt(Request request) {
        return operations.run(request);
    }

    /** Runs what has to fail with that exit status, and returns the message. */
    String refusal(Request request, int status) {
        RunResult result = attempt(request);
        assertThat(result.exitStatus()).as("%s", result).isEqualTo(status);
        return result.error().orElseThrow().getMessage();
    }

    <T> T latest(Function<Snapshot, T> read) {
        try (SnapshotLease lease = store.pin()) {
            return read.apply(lease.snapshot());
        }
    }

    long snapshotId() {
        return latest(Snapshot::id);
    }

    /** The ids of the segments of a month of the sales. */
    List<String> segments(String month) {
        return latest(snapshot -> snapshot.table("sale").segments().stream()
                .filter(segment -> segment.month().equals(Optional.of(YearMonth.parse(month))))
                .map(Segment::id)
                .toList());
    }

    Path file(String id) {
        return store.folder().resolve("files").resolve(id + ".arrow");
    }

    /** The rows of a query, with spaces between their values. They have to be the same with and without aggregates. */
    List<String> ask(String query) {
        return latest(snapshot -> ask(query, snapshot));
    }

    List<String> ask(String query, Snapshot snapshot) {
        List<String> rows = ask(query, QueryContext.on(snapshot));
        assertThat(ask(query, QueryContext.on(snapshot).withAggregates(false)))
                .as("without aggregates")
                .isEqualTo(rows);
        return rows;
    }

    /** The sum of the sales' amounts, and their number. */
    String total() {
        return checkedByMdx("SELECT sum(amount), count(*) FROM sale", 0, "{[Measures].[Amount]}")
                .get(0);
    }

    /** The cells of a set in the cube that are not empty. They have to be the same with and without aggregates. */
    List<String> askMdx(String set) {
        return latest(snapshot -> {
            List<String> cells = askMdx(set, QueryContext.on(snapshot));
            assertThat(askMdx(set, QueryContext.on(snapshot).withAggregates(false)))
                    .as("without aggregates")
                    .isEqualTo(cells);
            return cells;
        });
    }

    /** Checks the sums by month now, after a merge and after a restart. */
    void assertMonths(String... expected) {
        assertThat(months()).containsExactly(expected);
        run(new Request.Merge("sale", Optional.empty()));
        assertThat(months()).as("after a merge").containsExactly(expected);
        restart();
        assertThat(months()).as("after a restart").containsExactly(expected);
    }

    void assertBrands(String... expected) {
        assertThat(checkedByMdx(
                        "SELECT brand, sum(amount) FROM sale LEFT JOIN product ON product_id = product.id GROUP BY brand ORDER BY 1 NULLS LAST",
                        1,
                        "[Product].[Brand].Members"))
                .containsExactly(expected);
    }

    @Override
    public void close() {
        operations.close();
        store.close();
        engine.close();
    }

    private List<String> months() {
        return checkedByMdx(
                "SELECT extract(month FROM sold_on), sum(amount) FROM sale GROUP BY extract(month FROM sold_on) ORDER BY 1",
                1,
                "[Date].[Month].Members");
    }

    private List<String> ask(String query, QueryContext context) {
        return ask(SqlRequest.of(query), context);
    }

    private List<String> ask(SqlRequest request, QueryContext context) {
        List<String> lines = new ArrayList<>();
        try (SqlResult result = sql.query(request, context)) {
            for (var row = result.next(); row != null; row = result.next()) {
                lines.add(row.stream()
                        .map(value -> value == null ? "null" : Values.toText(value))
                        .collect(Collectors.joining(" ")));
            }
        }
        return lines;
    }

    /** The rows of a query, one of whose columns has to agree with the cells of a set. */
    private List<String> checkedByMdx(String query, int column, String set) {
        List<String> rows = ask(query);
        assertThat(askMdx(set))
                .as(set)
                .isEqualTo(rows.stream()
                        .map(row -> Splitter.on(' ').splitToList(row).get(column))
                        .filter(sum -> !sum.equals("null"))
                        .toList());
        return rows;
    }

    private List<String> askMdx(String set, QueryContext context) {
        CellSet cells = (CellSet) mdx.execute(
                MdxRequest.of(semantic.open(context, Access.ALL), "SELECT NON EMPTY " + set + " ON 0 FROM Sales"));
        return IntStream.range(0, cells.cellCount())
                .mapToObj(cells::value)
                .map(Values::toText)
                .toList();
    }

    private void open(Disk disk) {
        store = Store.openOrCreate(folder.resolve("data"), disk, clock);
        operations = new Operations(
                store, engine, new Settings(environment, snapshot -> {}, Duration.ofMillis(1), FolderAccess.ANYWHERE));
        sql = new SqlService(engine, operations.stateTables());
        semantic = new SemanticLayer(engine);
    }
}
