package org.lamina.operations.deploy;

import java.time.YearMonth;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedKeys;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.model.ModelFile;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Table;
import org.lamina.model.yaml.ModelReader;
import org.lamina.model.yaml.SourceSecrets;
import org.lamina.operations.feed.Watermarks;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.Words;
import org.lamina.sql.SqlExpressionCompiler;
import org.lamina.store.Transaction;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** The {@code deploy} operation. */
public final class Deployment {
    private final Request.Deploy request;
    private final ModelFile file;

    private Deployment(Request.Deploy request) {
        this.request = request;
        this.file = ModelReader.read(
                request.path(), SourceSecrets.withhold(request.path(), request.text()), new SqlExpressionCompiler());
        // Now rather than in the night's run, if a password that was withheld cannot be found again.
        file.model().tables().all().stream()
                .flatMap(table -> table.feed().stream())
                .flatMap(feed -> feed instanceof Feed.FromJdbc jdbc ? Stream.of(jdbc.source()) : Stream.empty())
                .distinct()
                .forEach(source -> SourceSecrets.restore(source, request.path()));
    }

    public static void deploy(Request.Deploy request, Run run) {
        Deployment deployment = new Deployment(request);
        if (!request.dryRun()) {
            run.commitOnce(List.of(LockName.STORE), change -> deployment.stage(change, change::report));
            return;
        }
        try (HeldLocks locks = run.lock(List.of(LockName.STORE))) {
            run.rehearse(locks, change -> deployment.stage(change, run::report));
            run.report("This was a dry run: nothing has changed.");
        }
    }

    /** Returns whether there is anything to change. */
    private boolean stage(Change change, Consumer<String> report) {
        Transaction transaction = change.transaction();
        if (transaction.base().filter(this::isDeployedIn).isPresent()) {
            report.accept("Model " + file.model().name() + " is deployed already.");
            return false;
        }
        Plan plan = new Plan(transaction.base(), file.model());
        if (!plan.losses().isEmpty() && !request.discardData() && !request.dryRun()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "This model would discard stored data, so nothing was changed. " + String.join(" ", plan.losses())
                            + " To go ahead, deploy it with --discard-data.");
        }
        plan.steps()
                .forEach(step -> report.accept(plan.losses().contains(step) ? step + " This discards data." : step));
        apply(plan, change).forEach(table -> report.accept("Rewrite the stored rows of table " + table + "."));
        if (!request.dryRun()) {
            int built = change.refreshAggregates();
            if (built > 0) {
                report.accept("Build " + Words.count(built, "aggregate file") + " from the stored facts.");
            }
            report.accept("Model " + file.model().name() + " is deployed.");
        }
        return true;
    }

    /** Returns the tables that had to be rewritten. */
    private List<String> apply(Plan plan, Change change) {
        Transaction transaction = change.transaction();
        Services services = change.run().services();
        for (String table : plan.emptiedTables()) {
            transaction.empty(table);
        }
        plan.rereadTables().forEach(table -> Watermarks.reset(transaction, table));
        transaction.deploy(file);
        file.model().tables().all().forEach(table -> reviewArchivedMonths(table, change));
        List<String> rewritten = services.loader().conform(change.staging("the tables"));
        services.settings().deployCheck().accept(transaction.snapshot());
        return rewritten;
    }

    /** Refuses what would make nonsense of a month that is away, and reopens the dropped months that are to stay now. */
    private void reviewArchivedMonths(Table table, Change change) {
        Transaction transaction = change.transaction();
        TableSnapshot stored = transaction.snapshot().table(table.name());
        ArchiveNotes notes = new ArchiveNotes(transaction, table.name());
        YearMonth current = YearMonth.now(
                change.run().services().store().clock().withZone(file.model().timezone()));
        for (ArchivedMonth month : notes.all().values()) {
            if (!month.hasFile()) {
                if (table.retention()
                        .filter(retention -> retention.drops(month.month(), current))
                        .isEmpty()) {
                    notes.forget(month.month());
                }
            } else if (!transaction
                    .base()
                    .orElseThrow()
                    .table(table.name())
                    .table()
                    .partition()
                    .equals(table.partition())) {
                throw month.refuse(table.name(), "the table's partition cannot change");
            } else if (!file.model().tables().referencedColumns(table).isEmpty()) {
                throw month.refuse(table.name(), "no table can refer to it");
            } else if (!table.key().isEmpty()
                    && stored.outlines().stream()
                            .anyMatch(outline -> outline.isOf(month.month())
                                    && ArchivedKeys.find(stored, outline).isEmpty())) {
                throw month.refuse(table.name(), "the table's key cannot change");
            }
        }
    }

    private boolean isDeployedIn(Snapshot snapshot) {
        ModelFile deployed = snapshot.deployed().file();
        return deployed.text().equals(file.text())
                && deployed.path()
                        .normalize()
                        .equals(file.path().toAbsolutePath().normalize());
    }
}
