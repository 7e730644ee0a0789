package org.lamina.server.service;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Listing;
import org.lamina.clients.api.Operation;
import org.lamina.clients.api.Query;
import org.lamina.clients.api.Rows;
import org.lamina.clients.api.RunStatus;
import org.lamina.engine.query.Cancellation;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.IoFailures;
import org.lamina.model.table.Column;
import org.lamina.operations.backup.BackupList;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.sql.catalog.SystemTable;
import org.lamina.store.Store;
import org.lamina.store.snapshot.SnapshotLease;

/** A store's folder, worked on by this process. The command line calls it directly, and the HTTP API for its clients. */
public final class LocalLamina implements Lamina {
    private final Warehouse warehouse;
    private final QuerySettings settings;
    private final Attachments attachments;
    private final BackgroundRuns runs;
    private final Deadlines deadlines = new Deadlines();
    private boolean scratch;

    /** Takes over the warehouse. */
    public LocalLamina(Warehouse warehouse, QuerySettings settings) {
        this.warehouse = warehouse;
        this.settings = settings;
        this.attachments = new Attachments(warehouse.store().folder());
        this.runs = new BackgroundRuns(warehouse.operations());
    }

    public static LocalLamina open(Path folder) {
        return new LocalLamina(new Warehouse(Store.open(folder), System.getenv()), QuerySettings.DEFAULT);
    }

    public static LocalLamina openOrCreate(Path folder) {
        return new LocalLamina(new Warehouse(Store.openOrCreate(folder), System.getenv()), QuerySettings.DEFAULT);
    }

    /** Makes {@link #close} delete the store. */
    public LocalLamina deletingOnClose() {
        scratch = true;
        return this;
    }

    /** A pipe is copied, because a load reads its files more than once. */
    @Override
    public String attach(Path file) throws IOException {
        if (Files.isRegularFile(file)) {
            return attachments.add(file);
        }
        try (InputStream content = Files.newInputStream(file)) {
            return upload(file.toString(), content);
        }
    }

    /** As {@link #attach}, for CSV that is in no file. The name is what messages call it. */
    public String upload(String name, InputStream csv) {
        return attachments.upload(name, csv);
    }

    @Override
    public RunStatus submit(Operation operation, Duration lockWait, Duration patience) {
        List<Attachments.Attachment> claimed = new ArrayList<>();
        Runnable release = () -> claimed.forEach(attachments::release);
        Function<String, RowSource> claim = id -> {
            Attachments.Attachment file = attachments.claim(id);
            claimed.add(file);
            return file.source();
        };
        long id;
        try {
            id = runs.start(Requests.of(operation, claim), lockWait, release);
        } catch (RuntimeException e) {
            release.run();
            throw e;
        }
        return poll(id, patience);
    }

    /** For a protocol that has no run ids. It returns when the run has ended, also after a cancellation. */
    public RunResult run(Request request, Duration lockWait, Cancellation cancellation) {
        return runs.run(request, lockWait, cancellation);
    }

    @Override
    public RunStatus poll(long run, Duration patience) {
        return runs.await(run, patience);
    }

    @Override
    public boolean cancel(long run) {
        return warehouse.operations().cancel(run);
    }

    @Override
    public void ask(Query query, Rows rows) throws IOException {
        ask(query, rows, new Cancellation());
    }

    public void ask(Query query, Rows rows, Cancellation cancellation) throws IOException {
        QuerySettings narrowed = settings.narrowedBy(query);
        try (SnapshotLease lease = warehouse.store().pin();
                var _ = deadlines.set(narrowed.timeout(), cancellation)) {
            new Answer(query, narrowed.context(lease.snapshot()).withCancellation(cancellation), rows)
                    .writeFrom(warehouse);
        }
    }

    @Override
    public void list(Listing listing, Rows rows) throws IOException {
        SystemTable table = warehouse.operations().stateTables().stream()
                .filter(one -> one.name().equals(listing.toString()))
                .findFirst()
                .orElseThrow();
        try (SnapshotLease lease = warehouse.store().pin()) {
            copy(table.columns(), table.rows().apply(lease.snapshot()), rows);
        }
    }

    @Override
    public void listBackups(String folder, Rows rows) throws IOException {
        copy(BackupList.COLUMNS, warehouse.operations().backups(Requests.path(folder)), rows);
    }

    public Deadlines deadlines() {
        return deadlines;
    }

    /** Merges what is due, and lets old snapshots and uploads expire. */
    public void housekeep() throws IOException {
        attachments.expire(warehouse.store().clock().instant());
        warehouse
                .operations()
                .housekeep()
                .ifPresent(merge -> runs.await(runs.start(merge, Duration.ZERO, () -> {}), Duration.ofDays(1)));
    }

    /** Cancels this process's runs, waits for them to end, and refuses new ones. */
    public void stopRuns() {
        runs.close();
    }

    @Override
    public void close() {
        try (warehouse;
                deadlines;
                attachments) {
            stopRuns();
        }
        if (scratch) {
            try {
                MoreFiles.deleteRecursively(warehouse.store().folder(), RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException e) {
                throw IoFailures.cannot("delete " + warehouse.store().folder(), e);
            }
        }
    }

    private static void copy(List<Column> columns, List<List<@Nullable Object>> table, Rows rows) throws IOException {
        Iterator<List<@Nullable Object>> values = table.iterator();
        Answer.copy(columns, () -> values.hasNext() ? values.next() : null, rows);
    }
}
