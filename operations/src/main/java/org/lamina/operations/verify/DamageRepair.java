package org.lamina.operations.verify;

import static java.util.Objects.requireNonNull;

import java.time.YearMonth;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.operations.feed.Sources;
import org.lamina.operations.feed.TableFeed;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Words;
import org.lamina.store.Transaction;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** Replaces damaged files: an aggregate from its facts, and rows from their source. */
final class DamageRepair {
    private final Run run;
    private final Sources sources;
    private final boolean dropPurged;

    DamageRepair(Run run, Sources sources, boolean dropPurged) {
        this.run = run;
        this.sources = sources;
        this.dropPurged = dropPurged;
    }

    /** Repairs what it can in one commit, since rebuilding an aggregate reads several tables, and returns that. */
    List<Damage> repair(List<Damage> damages, HeldLocks locks) {
        List<Damage> curable = damages.stream().filter(this::isCurable).toList();
        Map<Table, TableFeed> feeds = new HashMap<>();
        curable.stream()
                .filter(Damage::needsSource)
                .forEach(damage -> feeds.put(
                        damage.table(),
                        sources.feedOf(damage.table(), dropPurged).orElseThrow()));
        return sources.reading(() -> run.commit(locks, change -> {
            Snapshot before = change.transaction().snapshot();
            curable.forEach(damage -> retire(damage, before.table(damage.table().name()), change.transaction()));
            for (Damage damage : curable) {
                if (damage.needsSource()) {
                    reload(damage, requireNonNull(feeds.get(damage.table())), change);
                    requireAllRows(
                            before.table(damage.table().name()),
                            change.transaction().snapshot().table(damage.table().name()));
                }
                change.report(damage.table().name() + ": replaced "
                        + Words.count(damage.files().size(), "damaged file") + ".");
            }
            return curable;
        }));
    }

    private boolean isCurable(Damage damage) {
        if (run.services()
                .latest(snapshot ->
                        damage.concernsArchives(snapshot.table(damage.table().name())))) {
            run.report(damage.table().name() + " cannot be repaired, as the damage concerns its archived months."
                    + " Unarchive them, or restore a backup.");
            return false;
        }
        boolean curable = !damage.needsSource() || damage.table().feed().isPresent();
        if (!curable) {
            run.report(damage.table().name() + " cannot be repaired, as it has no source."
                    + " Put back a copy of each damaged file, or roll back to a snapshot without it.");
        }
        return curable;
    }

    private static void retire(Damage damage, TableSnapshot table, Transaction transaction) {
        if (damage.hasDictionary()) {
            transaction.retireAll(table.name());
            return;
        }
        for (Segment segment : table.segments()) {
            if (damage.files().contains(segment.entry())) {
                transaction.retire(segment);
            } else {
                table.aggregates(segment).stream()
                        .filter(aggregate -> damage.files().contains(aggregate.entry()))
                        .forEach(transaction::retire);
            }
        }
    }

    private static void reload(Damage damage, TableFeed feed, Change change) {
        if (damage.hasDictionary()) {
            feed.reloadAll(change);
        } else {
            damage.months().forEach(month -> feed.reload(month, change));
        }
    }

    /** Damaged rows cannot be compared, so only their number shows whether the source still has them. */
    private void requireAllRows(TableSnapshot before, TableSnapshot after) {
        Map<Optional<YearMonth>, Long> reloaded = rowsByMonth(after);
        rowsByMonth(before).forEach((month, had) -> {
            long has = reloaded.getOrDefault(month, 0L);
            if (has < had && !dropPurged) {
                throw new LaminaException(
                        ErrorCode.SOURCE_FAILED,
                        "Table " + before.name() + " has " + Words.count(had, "row")
                                + month.map(known -> " in " + known).orElse("") + " and its source only " + has
                                + ", so the damaged files were left. To lose the rest, add --drop-purged.");
            }
        });
    }

    private static Map<Optional<YearMonth>, Long> rowsByMonth(TableSnapshot table) {
        return table.segments().stream()
                .collect(Collectors.groupingBy(
                        Segment::month, LinkedHashMap::new, Collectors.summingLong(Segment::rows)));
    }
}
