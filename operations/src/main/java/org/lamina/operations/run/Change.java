package org.lamina.operations.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lamina.engine.query.QueryContext;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.request.Staging;
import org.lamina.store.Transaction;
import org.lamina.store.run.Outcome;
import org.lamina.store.run.RowCounts;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** One attempt at one commit of a run: its transaction, and what the run will report and log if it commits. */
public final class Change {
    /** A load that has to rewrite a month waits this long for a merge of it, which is soon over. */
    private static final Duration WAIT_FOR_MERGE = Duration.ofMinutes(1);

    private final Run run;
    private final Transaction transaction;
    private final List<String> lines = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Map<String, RowCounts> rows = new LinkedHashMap<>();
    private final Map<String, Run.Window> windows = new LinkedHashMap<>();
    private Optional<Outcome> ending = Optional.empty();
    private boolean aggregatesKept;

    Change(Run run, Transaction transaction) {
        this.run = run;
        this.transaction = transaction;
    }

    public Run run() {
        return run;
    }

    public Transaction transaction() {
        return transaction;
    }

    /** For queries on what is staged so far. */
    public QueryContext context() {
        return QueryContext.on(transaction.snapshot()).withCancellation(run.cancellation());
    }

    public LoadResult load(Load load) {
        return count(load.table(), run.services().loader().load(load, staging(load.table())));
    }

    /** Adds to the rows that the run has handled. */
    public LoadResult count(String table, LoadResult result) {
        rows.merge(table, new RowCounts(result.read(), result.written(), result.removed(), 0), RowCounts::plus);
        result.remarks().forEach(this::warn);
        return result;
    }

    /** For the loader's work on a table. */
    public Staging staging(String subject) {
        run.progress("read " + subject, 0, 0);
        return staging(subject, Collections.max(List.of(run.lockWait(), WAIT_FOR_MERGE)), "write ");
    }

    /** For a merge, which may wait for a month while a load waits for the merge's: it is the one that gives up. */
    public Staging mergeStaging(String subject) {
        run.progress("merge " + subject, 0, 0);
        return staging(subject, Collections.min(List.of(run.lockWait(), WAIT_FOR_MERGE.dividedBy(2))), "merge ");
    }

    private Staging staging(String subject, Duration lockWait, String writing) {
        return new Staging(
                transaction,
                lockWait,
                run.cancellation(),
                (stage, handled, share) -> run.progress(
                        switch (stage) {
                            case READING -> "read " + subject;
                            case WRITING -> writing + subject;
                        },
                        handled,
                        share));
    }

    public void report(String line) {
        lines.add(line);
    }

    /** Reports that the table does not hold just what its source or its files gave. */
    public void warn(String line) {
        lines.add(line);
        warnings.add(line);
    }

    /** Records the range of watermarks that was read for a table. */
    public void window(String table, String first, String last) {
        windows.put(table, new Run.Window(first, last));
    }

    /** Says that the run ends with this commit, so that its outcome is committed with the data. */
    public void endRun() {
        ending = Optional.of(Outcome.DONE);
    }

    /** Says that the staged aggregates are as they should be, which saves reading the dimensions to check them. */
    public void keepAggregates() {
        aggregatesKept = true;
    }

    /** Brings the aggregates of what has changed up to date. A commit does so last. */
    public int refreshAggregates() {
        Snapshot staged = transaction.snapshot();
        // Snapshots share the instance of a table that has not changed.
        List<TableSnapshot> before = transaction.base().map(Snapshot::tables).orElse(List.of());
        List<String> changed = staged.tables().stream()
                .filter(table -> !before.contains(table))
                .map(TableSnapshot::name)
                .toList();
        if (changed.isEmpty() || aggregatesKept) {
            return 0;
        }
        run.progress("aggregate", 0, 0);
        return run.services().engine().refreshAggregates(transaction, changed, run.cancellation());
    }

    List<String> lines() {
        return lines;
    }

    List<String> warnings() {
        return warnings;
    }

    Map<String, RowCounts> rows() {
        return rows;
    }

    Map<String, Run.Window> windows() {
        return windows;
    }

    Outcome outcome() {
        return ending.orElse(Outcome.RUNNING);
    }
}
