package org.lamina.operations.merge;

import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.lamina.loader.request.MergeResult;
import org.lamina.loader.rows.Partitioning;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.Words;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.lock.ProcessingLocks;
import org.lamina.store.snapshot.Snapshot;

/** Merges a month at a time, each in its own commit. Loads that only add rows go on meanwhile. */
public final class Merges {
    private Merges() {}

    /** The {@code merge} operation. */
    public static void merge(Request.Merge request, Run run) {
        Services services = run.services();
        Table table = services.table(request.table());
        if (request.month().isPresent()) {
            requireMonths(table);
        }
        List<Optional<YearMonth>> months = request.month().isPresent()
                ? List.of(request.month())
                : services.latest(snapshot -> services.loader().unmergedMonths(snapshot, table.name()));
        try (HeldLocks locks = run.lock(months.stream()
                .map(month -> LockName.month(table.name(), month))
                .toList())) {
            months.forEach(month -> run.commit(locks, change -> stage(table.name(), month, change)));
        }
    }

    /** Merges what the policy says is due. A month that another run holds stays due. */
    public static void mergeDue(List<Table> tables, Run run) {
        for (Table table : tables) {
            for (Optional<YearMonth> month : dueMonths(table, run.services())) {
                try (HeldLocks locks = run.lockAtOnce(List.of(LockName.month(table.name(), month)))) {
                    run.commit(locks, change -> stage(table.name(), month, change));
                } catch (LaminaException e) {
                    if (e.code() != ErrorCode.LOCKED && e.code() != ErrorCode.CONFLICT) {
                        throw e;
                    }
                    run.report(subject(table.name(), month) + ": the merge is left for later. " + e.getMessage());
                }
            }
        }
    }

    public static Table requireMonths(Table table) {
        if (table.partition().isEmpty()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST, "Table " + table.name() + " has no partition, so it has no months.");
        }
        return table;
    }

    /** A table that is being written is passed over: its months may not be complete, and a process merges them itself. */
    public static boolean isAnyDue(Services services) {
        Set<LockName> held = services.store().locks().list().stream()
                .map(ProcessingLocks.Holding::name)
                .collect(Collectors.toSet());
        return !held.contains(LockName.STORE)
                && services.tables(List.of()).stream()
                        .anyMatch(table -> !held.contains(LockName.table(table.name()))
                                && !dueMonths(table, services).isEmpty());
    }

    /** Stages the merge of a month whose lock the run holds. */
    public static MergeResult stage(String table, Optional<YearMonth> month, Change change) {
        Run run = change.run();
        MergeResult result = run.services().loader().merge(table, month, change.mergeStaging(subject(table, month)));
        if (result.segmentsBefore() > 0) {
            change.report(subject(table, month) + ": merged " + Words.count(result.segmentsBefore(), "segment")
                    + " into " + result.segmentsAfter() + " with " + Words.count(result.rows(), "row") + ".");
        }
        return result;
    }

    /** Merges a month if the dates of some of its rows have changed, which sends those to their own months. */
    public static boolean putInPlace(String table, YearMonth month, Change change) {
        return !isInPlace(table, month, change)
                && stage(table, Optional.of(month), change).segmentsBefore() > 0;
    }

    public static boolean isInPlace(String table, YearMonth month, Change change) {
        Snapshot snapshot = change.transaction().snapshot();
        return Partitioning.of(change.run().services().engine(), snapshot, table)
                .areInPlace(snapshot.table(table).segmentsOf(month));
    }

    private static List<Optional<YearMonth>> dueMonths(Table table, Services services) {
        return services.latest(snapshot -> services.loader().dueMonths(snapshot, table.name()));
    }

    private static String subject(String table, Optional<YearMonth> month) {
        return table + month.map(one -> " " + one).orElse("");
    }
}
