package org.lamina.operations.process;

import static java.util.Objects.requireNonNull;

import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadResult;
import org.lamina.model.table.Table;
import org.lamina.operations.feed.Extraction;
import org.lamina.operations.feed.FileFeed;
import org.lamina.operations.feed.JdbcFeed;
import org.lamina.operations.feed.Sources;
import org.lamina.operations.feed.TableFeed;
import org.lamina.operations.feed.Watermarks;
import org.lamina.operations.merge.Merges;
import org.lamina.operations.request.BatchStep;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.TableLocks;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.NoteKey;
import org.lamina.store.lock.HeldLocks;

/** The {@code batch} operation. Unlike {@code process}, it commits once however long a catch-up is. */
public final class Batches {
    /** Notes the months that were cleared, which no watermark would lead back to. */
    private static final String CLEARED = "cleared";

    private final Run run;
    private final Sources sources;
    private final Map<String, TableFeed> feeds = new HashMap<>();

    private Batches(Run run) {
        this.run = run;
        this.sources = new Sources(run);
    }

    public static void run(Request.Batch request, Run run) {
        List<String> names = request.steps().stream().map(BatchStep::table).toList();
        if (names.isEmpty()) {
            return;
        }
        Batches batch = new Batches(run);
        try (TableLocks held = TableLocks.take(run, () -> run.services().tables(names))) {
            batch.take(request.steps(), held.locks());
        }
        Merges.mergeDue(batch.feeds.values().stream().map(TableFeed::table).toList(), run);
    }

    private void take(List<BatchStep> steps, HeldLocks locks) {
        for (BatchStep step : steps) {
            Table table = run.services().table(step.table());
            step.month().ifPresent(_ -> Merges.requireMonths(table));
            if (step.action() == BatchStep.Action.PROCESS || step.action() == BatchStep.Action.REPROCESS) {
                feeds.computeIfAbsent(
                        table.name(),
                        _ -> sources.feedOf(Processing.requireFeed(table), false)
                                .orElseThrow());
            }
        }
        sources.reading(() -> run.commit(locks, change -> {
            steps.forEach(step ->
                    stage(step.action(), run.services().table(step.table()).name(), step.month(), change));
            return change;
        }));
        feeds.values().stream()
                .filter(FileFeed.class::isInstance)
                .map(FileFeed.class::cast)
                .forEach(FileFeed::fileAway);
    }

    private void stage(BatchStep.Action action, String table, Optional<YearMonth> month, Change change) {
        switch (action) {
            case PROCESS -> {
                catchUp(feedOf(table), change);
                cleared(table, change).stream()
                        .filter(one -> month.isEmpty() || month.get().equals(one))
                        .forEach(one -> reprocess(table, one, change));
            }
            case REPROCESS ->
                month.ifPresentOrElse(one -> reprocess(table, one, change), () -> reprocess(table, change));
            case MERGE -> merge(table, month, change);
            case CLEAR -> clear(table, month, change);
        }
        month.filter(one -> action != BatchStep.Action.CLEAR
                        && change.transaction()
                                .snapshot()
                                .table(table)
                                .segmentsOf(one)
                                .isEmpty())
                .ifPresent(one -> change.warn("Table " + table + " has no rows in " + one + "."));
    }

    private static void catchUp(TableFeed feed, Change change) {
        switch (feed) {
            case FileFeed files -> files.catchUp(change);
            case JdbcFeed whole when Watermarks.of(feed.table()).isEmpty() -> whole.mirror(change);
            case JdbcFeed jdbc -> {
                Extraction extraction = new Extraction(
                        jdbc, Watermarks.read(change.transaction(), feed.table().name()), Optional.empty());
                IntStream.range(0, extraction.windows())
                        .forEach(window -> extraction.stage(window, window == extraction.windows() - 1, change));
            }
        }
    }

    private void reprocess(String table, Change change) {
        TableFeed feed = feedOf(table);
        if (feed instanceof FileFeed files
                && change.transaction().base().orElseThrow().table(table).rows() > 0
                && change.transaction().snapshot().table(table).rows() == 0) {
            files.requireFiles();
        }
        boolean hasWatermark = Watermarks.of(feed.table()).isPresent();
        boolean fromTheStart = hasWatermark
                && Watermarks.read(change.transaction(), table).isEmpty()
                && change.transaction().snapshot().table(table).rows() == 0;
        // Only a catch-up moves the watermark.
        if (hasWatermark) {
            catchUp(feed, change);
        }
        if (!fromTheStart) {
            feed.mirror(change);
        }
        cleared(table, change).forEach(month -> reprocess(table, month, change));
    }

    private void reprocess(String table, YearMonth month, Change change) {
        Reprocessing.stage(feedOf(table), month, change);
        if (cleared(table, change).contains(month)) {
            change.transaction().setNote(new NoteKey(table, CLEARED, month.toString()), Optional.empty());
        }
    }

    private void merge(String table, Optional<YearMonth> month, Change change) {
        List<Optional<YearMonth>> months = month.isPresent()
                ? List.of(month)
                : run.services().loader().unmergedMonths(change.transaction().snapshot(), table);
        months.forEach(one -> Merges.stage(table, one, change));
        run.services().engine().refreshAggregates(change.transaction(), List.of(table), run.cancellation());
    }

    private static void clear(String table, Optional<YearMonth> month, Change change) {
        Transaction transaction = change.transaction();
        new ArchiveNotes(transaction, table)
                .all().values().stream()
                        .filter(archived -> month.map(archived.month()::equals).orElse(archived.hasFile()))
                        .findFirst()
                        .ifPresent(archived -> {
                            throw archived.refuse(table, "it cannot be cleared");
                        });
        if (month.isEmpty()) {
            change.count(
                    table,
                    new LoadResult(0, 0, transaction.snapshot().table(table).rows(), 0, List.of()));
            transaction.empty(table);
        } else {
            change.load(new Load(table, List.of(), new LoadMode.ReplaceMonth(month), new Identity.ByContent()));
            transaction.setNote(new NoteKey(table, CLEARED, month.get().toString()), Optional.of(""));
        }
    }

    /** Those that have left the store since are not read again. */
    private static List<YearMonth> cleared(String table, Change change) {
        Set<YearMonth> away =
                new ArchiveNotes(change.transaction(), table).all().keySet();
        return change.transaction().notes(table, CLEARED).keySet().stream()
                .map(YearMonth::parse)
                .filter(month -> !away.contains(month))
                .toList();
    }

    private TableFeed feedOf(String table) {
        return requireNonNull(feeds.get(table));
    }
}
