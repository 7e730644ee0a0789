package org.lamina.benchmarks.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.soak.Leftovers;
import org.lamina.benchmarks.soak.Shop;
import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.operations.Operations;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.operations.request.Settings;
import org.lamina.sql.SqlRequest;
import org.lamina.sql.SqlResult;
import org.lamina.sql.SqlService;
import org.lamina.store.Store;
import org.lamina.store.catalog.SnapshotRow;
import org.lamina.store.snapshot.SnapshotLease;

/** A store on a disk that can be made to fail, with the real operations and SQL on top. */
final class OpenStore implements AutoCloseable {
    /** Where in a data folder a test keeps backups and archives, so that an image has them too. */
    static final String OUTSIDE = "outside";

    final SteppedDisk disk = new SteppedDisk();

    private final Store store;
    private final Engine engine = new Engine();
    private final SqlService sql = new SqlService(engine, List.of());
    private final Operations operations;

    OpenStore(Path folder) {
        store = Store.openOrCreate(folder, disk, Clock.systemUTC());
        operations = new Operations(store, engine, Settings.defaults());
    }

    RunResult run(Request request) {
        return operations.run(request);
    }

    /** 0 while the store has no model. */
    long snapshotId() {
        return store.snapshots().stream().mapToLong(SnapshotRow::id).max().orElse(0);
    }

    YearMonth firstMonthOfSales() {
        try (SnapshotLease lease = store.pin()) {
            return lease.snapshot().table("sale").segments().stream()
                    .flatMap(segment -> segment.month().stream())
                    .min(Comparator.naturalOrder())
                    .orElseThrow();
        }
    }

    int backupsIn(Path folder) {
        return Files.exists(folder) ? operations.backups(folder).size() : 0;
    }

    /** Checks the answers to the shop's queries, with and without aggregates. */
    void requireAnswers(List<Answer> expected) {
        try (SnapshotLease lease = store.pin()) {
            QueryContext context = QueryContext.on(lease.snapshot());
            for (int index = 0; index < expected.size(); index++) {
                String query = Shop.QUERIES.get(index);
                for (QueryContext each : List.of(context, context.withAggregates(false))) {
                    read(sql.query(SqlRequest.of(query), each)).requireSameAs(expected.get(index), List.of(), query);
                }
            }
        }
    }

    void requireSoundFiles() {
        RunResult verified =
                run(new Request.Verify(List.of(), false, false, false)).orThrow();
        assertThat(verified.exitStatus()).as("%s", verified.report()).isZero();
    }

    /** Checks that a clean-up leaves no file over. */
    @Override
    public void close() throws IOException {
        try (engine) {
            operations.close();
        }
        disk.listen(kind -> {});
        assertThat(Leftovers.afterCleanUp(store))
                .allMatch(file -> file.startsWith(store.folder().resolve(OUTSIDE)));
    }

    private static Answer read(SqlResult result) {
        try (result) {
            return Answer.of(
                    Stream.generate(result::next).takeWhile(Objects::nonNull).toList(), Duration.ZERO);
        }
    }
}
