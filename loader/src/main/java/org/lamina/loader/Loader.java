package org.lamina.loader;

import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.lamina.engine.Engine;
import org.lamina.loader.archive.ArchiveFile;
import org.lamina.loader.batch.BatchNotes;
import org.lamina.loader.change.ModelChange;
import org.lamina.loader.change.MonthReturn;
import org.lamina.loader.change.TableLoad;
import org.lamina.loader.change.Unload;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.request.MergeResult;
import org.lamina.loader.request.Staging;
import org.lamina.loader.rows.Limits;
import org.lamina.loader.rows.Partitioning;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.segment.MergePlanner;
import org.lamina.loader.segment.Merger;
import org.lamina.model.error.ErrorCode;
import org.lamina.store.Store;
import org.lamina.store.Transaction;
import org.lamina.store.snapshot.Snapshot;

/**
 * Stages changes to tables. The caller owns the transaction and its locks, refreshes the aggregates and commits; after a
 * failure it has to close the transaction. Work that rewrites segments takes their months' locks, and its commit fails
 * with {@link ErrorCode#CONFLICT} if a merge got there first: staging it again under the same locks then succeeds.
 */
public final class Loader {
    private final Store store;
    private final Engine engine;
    private final Limits limits;

    public Loader(Store store, Engine engine) {
        this(store, engine, Limits.ofRuntime());
    }

    Loader(Store store, Engine engine, Limits limits) {
        this.store = store;
        this.engine = engine;
        this.limits = limits;
    }

    /** Needs the table's lock. */
    public LoadResult load(Load load, Staging staging) {
        try (TableWork work = workOn(load.table(), staging)) {
            return new TableLoad(work, load).stage();
        }
    }

    /** Removes a batch's rows and frees its id. Needs the table's lock. */
    public LoadResult unload(String table, String batchId, Staging staging) {
        try (TableWork work = workOn(table, staging)) {
            return Unload.stage(work, batchId);
        }
    }

    /** Brings back the rows of one of an archive's dimensions that the table lacks. Needs its lock. */
    public long addMissing(ArchiveFile file, int section, Staging staging) {
        try (TableWork work = workOn(file.header().sections().get(section).table(), staging)) {
            return MonthReturn.addMissing(work, file, section);
        }
    }

    /** Brings back an archive's facts. Needs the table's lock. */
    public LoadResult unarchive(String table, ArchiveFile file, Staging staging) {
        try (TableWork work = workOn(table, staging)) {
            return MonthReturn.addFacts(work, file);
        }
    }

    /** The months that a merge would change, in order. An empty one stands for the rows that have no month. */
    public List<Optional<YearMonth>> unmergedMonths(Snapshot snapshot, String table) {
        return planner(snapshot, table).unmerged();
    }

    /** The unmerged months that have closed, have many increments, or hold rows of other months. */
    public List<Optional<YearMonth>> dueMonths(Snapshot snapshot, String table) {
        return planner(snapshot, table)
                .due(YearMonth.now(store.clock().withZone(snapshot.model().timezone())));
    }

    /** Needs only the month's lock. */
    public MergeResult merge(String table, Optional<YearMonth> month, Staging staging) {
        try (TableWork work = workOn(table, staging)) {
            return new Merger(work).merge(month);
        }
    }

    /** Rewrites the tables that a model staged just before stores differently, and returns their names. */
    public List<String> conform(Staging staging) {
        Transaction transaction = staging.transaction();
        Optional<Snapshot> before = transaction.base();
        if (before.isEmpty()) {
            return List.of();
        }
        ModelChange change = new ModelChange(before.get(), transaction.snapshot());
        change.droppedTables().forEach(table -> new BatchNotes(transaction, table).clear());
        List<String> tables = change.tablesToRewrite();
        for (String table : tables) {
            try (TableWork work = workOn(table, staging)) {
                change.rewrite(work);
            }
        }
        return tables;
    }

    private TableWork workOn(String table, Staging staging) {
        return new TableWork(engine, limits, store.folder(), staging, table);
    }

    private MergePlanner planner(Snapshot snapshot, String table) {
        return new MergePlanner(snapshot.table(table), Partitioning.of(engine, snapshot, table), limits);
    }
}
