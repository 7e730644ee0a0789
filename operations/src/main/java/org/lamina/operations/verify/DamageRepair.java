package org.lamina.operations.verify;

import static java.util.Objects.requireNonNull;

import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
                .filter(damage -> !damage.months().isEmpty())
                .forEach(damage -> feeds.put(damage.table(), sources.feedOf(damage.table(), dropPurged).orElseThrow()));
        return sources.reading(() -> run.commit(locks, change -> {
            Snapshot before = change.transaction().snapshot();
            curable.forEach(damage -> retire(damage, before.table(damage.table().name()), change.transaction()));
            for (Damage damage : curable) {
                damage.months().forEach(month -> reload(requireNonNull(feeds.get(damage.table())), month, before, change));
                change.report(damage.table().name() + ": replaced " + Words.count(damage.files().size(), "damaged file") + ".");
            }
            return curable;
        }));
    }

    private boolean isCurable(Damage damage) {
        boolean curable = !damage.hasDictionary() && (damage.months().isEmpty() || damage.table().feed().isPresent());
        if (!curable) {
            run.report(damage.table().name() + " cannot be repaired, as " + (damage.hasDictionary() ? "a dictionary is damaged" : "it has no source")
                    + ". Put back a copy of each damaged file, or roll back to a snapshot without it.");
        }
        return curable;
    }

    private static void retire(Damage damage, TableSnapshot table, Transaction transaction) {
        for (Segment segment : table.segments()) {
            if (damage.files().contains(segment.entry())) {
                transaction.retire(segment);
            } else {
                table.aggregates(segment).stream().filter(aggregate -> damage.files().contains(aggregate.entry())).forEach(transaction::retire);
            }
        }
    }

    /** The damaged rows cannot be compared, so only their number shows whether the source still has them. */
    private void reload(TableFeed feed, Optional<YearMonth> month, Snapshot before, Change change) {
        String table = feed.table().name();
        feed.reload(month, change);
        long had = rows(before.table(table), month);
        long has = rows(change.transaction().snapshot().table(table), month);
        if (has < had && !dropPurged) {
            throw new LaminaException(
                    ErrorCode.SOURCE_FAILED,
                    "Table " + table + " has " + Words.count(had, "row") + month.map(known -> " in " + known).orElse("")
                            + " and its source only " + has + ", so the damaged files were left. To lose the rest, add --drop-purged.");
        }
    }

    private static long rows(TableSnapshot table, Optional<YearMonth> month) {
        return table.segments().stream().filter(segment -> segment.month().equals(month)).mapToLong(Segment::rows).sum();
    }
}
