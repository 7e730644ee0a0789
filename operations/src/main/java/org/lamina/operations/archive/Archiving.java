package org.lamina.operations.archive;

import java.io.IOException;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchiveWriter;
import org.lamina.loader.archive.ArchivedKeys;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.operations.merge.Merges;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.Words;
import org.lamina.store.Transaction;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;
import org.lamina.store.snapshot.TableSnapshot;

/** The {@code archive} operation, a month to a commit. A file is written under the month's lock alone, so loads go on. */
public final class Archiving {
    private static final int ATTEMPTS = 3;

    private final Run run;
    private final Services services;
    private final String table;
    private final Path folder;
    private final boolean detach;

    Archiving(Run run, String table, Path folder, boolean detach) {
        this.run = run;
        this.services = run.services();
        this.table = table;
        this.folder = services.allow(folder);
        this.detach = detach;
    }

    public static void archive(Request.Archive request, Run run) {
        Services services = run.services();
        String table = services.latest(snapshot -> requireArchivable(snapshot, services.table(request.table())));
        Archiving archiving = new Archiving(run, table, request.folder(), request.detach());
        if (request.before()) {
            archiving.archiveBefore(request.month());
        } else {
            archiving.archive(request.month());
        }
    }

    static String requireArchivable(Snapshot snapshot, Table table) {
        if (!snapshot.model()
                .tables()
                .referencedColumns(Merges.requireMonths(table))
                .isEmpty()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "Rows of another table refer to table " + table.name() + ", so its months have to stay.");
        }
        return table.name();
    }

    /** The months before the given one that have rows here. */
    static NavigableSet<YearMonth> monthsBefore(TableSnapshot table, YearMonth first) {
        return table.segments().stream()
                .flatMap(segment -> segment.month().stream())
                .filter(first::isAfter)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    void archiveBefore(YearMonth first) {
        NavigableSet<YearMonth> months = services.latest(snapshot -> monthsBefore(snapshot.table(table), first));
        services.archivedMonths(table).headMap(first).values().stream()
                .filter(month -> detach && month.state() == ArchivedMonth.State.ARCHIVED)
                .forEach(month -> months.add(month.month()));
        months.forEach(this::archive);
    }

    private void archive(YearMonth month) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            boolean hasRows = services.latest(
                    snapshot -> !snapshot.table(table).segmentsOf(month).isEmpty());
            ArchivedMonth known = services.archivedMonths(table).get(month);
            if (known == null && !hasRows) {
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST, "Table " + table + " has no rows in " + month + ".");
            }
            if (known == null ? tryMove(month) : tryRepeat(known)) {
                return;
            }
        }
        throw new LaminaException(
                ErrorCode.CONFLICT, "Other runs kept changing " + month + " of table " + table + ", so it stays.");
    }

    private boolean tryRepeat(ArchivedMonth known) {
        if (known.isMissing()) {
            throw new LaminaException(ErrorCode.SOURCE_FAILED, known.describeMissing(table));
        }
        if (!detach || known.state() != ArchivedMonth.State.ARCHIVED) {
            run.report(table + " " + known.month() + " is " + known.state() + " already"
                    + (known.hasFile() ? ", in " + known.path() : "") + ".");
            return true;
        }
        return commit(known.month(), change -> {
            Transaction transaction = change.transaction();
            ArchiveNotes notes = new ArchiveNotes(transaction, table);
            if (!notes.find(known.month()).equals(Optional.of(known))) {
                return false;
            }
            TableSnapshot stored = transaction.snapshot().table(table);
            stored.outlines().stream()
                    .filter(outline -> outline.isOf(known.month()))
                    .forEach(outline -> transaction.detach(
                            outline, file -> ArchivedKeys.find(stored, outline).equals(Optional.of(file))));
            notes.put(known.detached());
            change.report(table + " " + known.month() + " is detached. Its rows stay in " + known.path() + ".");
            return true;
        });
    }

    /** Returns false if the month changed while its file was being written. */
    private boolean tryMove(YearMonth month) {
        try (PartFile part = new PartFile(run, folder, ArchiveWriter.namePrefix(table, month))) {
            Snapshot written;
            ArchivedMonth archived;
            try (HeldLocks locks = run.lock(List.of(LockName.month(table, Optional.of(month))))) {
                run.commit(locks, change -> Merges.putInPlace(table, month, change));
                try (SnapshotLease lease = services.store().pin()) {
                    written = lease.snapshot();
                    if (written.table(table).segmentsOf(month).isEmpty()) {
                        return false;
                    }
                    requireArchivable(written, written.table(table).table());
                    run.progress("archive " + table + " " + month, 0, 0);
                    archived = new ArchiveWriter(services.store(), written, table, month, run.cancellation())
                            .write(services.store().disk(), part.path());
                }
            }
            return commit(month, change -> stage(written, detach ? archived.detached() : archived, part, change));
        } catch (IOException e) {
            throw IoFailures.cannot("write an archive to " + folder, e);
        }
    }

    private boolean stage(Snapshot written, ArchivedMonth archived, PartFile part, Change change) {
        Transaction transaction = change.transaction();
        Snapshot now = transaction.snapshot();
        if (now.commit().modelId() != written.commit().modelId()
                || !ids(now, archived.month()).equals(ids(written, archived.month()))) {
            return false;
        }
        if (!Merges.isInPlace(table, archived.month(), change)) {
            return false;
        }
        // Fewer segments leave fewer outlines and aggregates.
        services.loader()
                .merge(table, Optional.of(archived.month()), change.mergeStaging(table + " " + archived.month()));
        if (!detach) {
            services.engine().refreshAggregates(transaction, List.of(table), run.cancellation());
        }
        TableSnapshot stored = transaction.snapshot().table(table);
        for (Segment facts : stored.segmentsOf(archived.month())) {
            Segment outline = detach
                    ? transaction.outline(facts, false, Map.of())
                    : services.engine().outline(transaction, facts);
            ArchivedKeys.stage(transaction, stored, facts, outline);
        }
        part.name(Path.of(archived.path()));
        new ArchiveNotes(transaction, table).put(archived);
        change.report(
                table + " " + archived.month() + ": " + archived.state() + " " + Words.count(archived.rows(), "row")
                        + " to " + archived.path() + " (" + Words.bytes(archived.bytes()) + ").");
        return true;
    }

    private boolean commit(YearMonth month, Function<Change, Boolean> staging) {
        try (HeldLocks locks = run.lock(List.of(LockName.table(table), LockName.month(table, Optional.of(month))))) {
            return run.commit(locks, staging);
        }
    }

    private List<String> ids(Snapshot snapshot, YearMonth month) {
        return snapshot.table(table).segmentsOf(month).stream().map(Segment::id).toList();
    }
}
