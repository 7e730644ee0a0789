package org.lamina.operations.archive;

import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Retention;
import org.lamina.model.table.Table;
import org.lamina.operations.feed.FiledInputs;
import org.lamina.operations.merge.Merges;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.Words;
import org.lamina.store.Transaction;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/** The {@code retention} operation: what each table's {@code retention:} says is done with its old months and files. */
public final class Retaining {
    private final Run run;
    private final Services services;
    private final Table table;
    private final Retention retention;
    private final YearMonth firstKept;
    private final boolean dryRun;

    private Retaining(Run run, Table table, boolean dryRun) {
        this.run = run;
        this.services = run.services();
        this.table = table;
        this.retention = table.retention()
                .orElseThrow(() -> new LaminaException(
                        ErrorCode.INVALID_REQUEST, "Table " + table.name() + " has no 'retention:' in the model."));
        this.firstKept =
                retention.firstKept(YearMonth.now(services.store().clock().withZone(zone())));
        this.dryRun = dryRun;
    }

    public static void retain(Request.Retain request, Run run) {
        run.services().tables(request.tables()).stream()
                .filter(table ->
                        table.retention().isPresent() || !request.tables().isEmpty())
                .map(table -> new Retaining(run, table, request.dryRun()))
                .toList()
                .forEach(Retaining::apply);
        if (request.dryRun()) {
            run.report("This was a dry run: nothing has changed.");
        }
    }

    private void apply() {
        retention.action().ifPresent(this::partWithMonths);
        FiledInputs.of(table, services)
                .ifPresent(filed ->
                        filed.expire(firstKept.atDay(1).atStartOfDay(zone()).toInstant(), dryRun, run));
    }

    private void partWithMonths(Retention.Action action) {
        Optional<Path> folder = retention
                .folder()
                .map(to -> services.allow(services.latest(
                        snapshot -> snapshot.deployed().file().home().resolve(to))));
        if (dryRun) {
            announce(action, folder);
        } else if (folder.isPresent()) {
            new Archiving(run, table.name(), folder.get(), action == Retention.Action.DETACH).archiveBefore(firstKept);
        } else {
            services.latest(snapshot -> Archiving.monthsBefore(snapshot.table(table.name()), firstKept))
                    .forEach(this::drop);
        }
    }

    private void announce(Retention.Action action, Optional<Path> folder) {
        TableSnapshot stored = services.latest(snapshot -> snapshot.table(table.name()));
        Map<YearMonth, Long> rows = new TreeMap<>();
        Stream.concat(
                        stored.segments().stream(),
                        action == Retention.Action.DETACH ? stored.countedOutlines().stream() : Stream.empty())
                .forEach(segment -> segment.month()
                        .filter(firstKept::isAfter)
                        .ifPresent(month -> rows.merge(month, (long) segment.rows(), Long::sum)));
        rows.forEach((month, count) -> run.report(table.name() + " " + month + ": would "
                + action.name().toLowerCase(Locale.ROOT) + " " + Words.count(count, "row")
                + folder.map(to -> " to " + to).orElse("") + "."));
    }

    private void drop(YearMonth month) {
        String name = table.name();
        try (HeldLocks locks = run.lock(List.of(LockName.table(name), LockName.month(name, Optional.of(month))))) {
            run.commit(locks, change -> {
                Transaction transaction = change.transaction();
                if (!transaction.snapshot().table(name).table().equals(table)) {
                    throw new LaminaException(
                            ErrorCode.CONFLICT,
                            "Table " + name + " was deployed anew meanwhile, so " + month + " stays.");
                }
                Merges.putInPlace(name, month, change);
                List<Segment> segments = transaction.snapshot().table(name).segmentsOf(month);
                long rows = segments.stream().mapToLong(Segment::rows).sum();
                segments.forEach(transaction::retire);
                ArchiveNotes notes = new ArchiveNotes(transaction, name);
                if (notes.find(month).isEmpty()) {
                    notes.put(new ArchivedMonth(month, ArchivedMonth.State.DROPPED, rows, 0, "", ""));
                }
                change.report(name + " " + month + ": dropped " + Words.count(rows, "row") + ".");
                return change;
            });
        }
    }

    private ZoneId zone() {
        return services.latest(snapshot -> snapshot.model().timezone());
    }
}
