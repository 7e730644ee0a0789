package org.lamina.operations.feed;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.YearMonth;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.lamina.loader.batch.BatchNotes;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.Outlines;
import org.lamina.store.snapshot.TableSnapshot;

/** A table that is fed from the files of a glob. Its source has purged the rows that came from no file still there. */
public final class FileFeed implements TableFeed {
    private final Table table;
    private final String glob;
    private final Run run;
    private final boolean dropPurged;
    private final InputFiles inputs;

    FileFeed(Table table, String glob, Run run, boolean dropPurged) {
        this.table = table;
        this.glob = glob;
        this.run = run;
        this.dropPurged = dropPurged;
        this.inputs = new InputFiles(table, run);
    }

    @Override
    public Table table() {
        return table;
    }

    /** Loads the files that are new or have changed. */
    public void catchUp(Change change) {
        List<RowSource> files = inputs.find();
        if (files.isEmpty()) {
            change.warn(table.name() + ": no file matches " + glob + ".");
        }
        load(files, LoadMode.defaultFor(table), change);
    }

    @Override
    public void mirror(Change change) {
        NavigableSet<Long> purged = rebuild(change);
        if (inputs.find().isEmpty()) {
            change.warn(table.name() + ": no file matches " + glob + ".");
        } else if (!purged.isEmpty()) {
            change.warn(
                    table.name() + ": the files of the rows " + timeline(change).describe(purged)
                            + " are gone. Those rows are kept, and only new and changed files were read.");
        }
    }

    /** For a load that would otherwise leave the table empty because a folder is not mounted. */
    public void requireFiles() {
        if (inputs.find().isEmpty()) {
            throw new LaminaException(
                    ErrorCode.SOURCE_FAILED,
                    "No file matches " + glob + ", so table " + table.name() + " cannot be read again.");
        }
    }

    /** Moves the files away if the model says so. Call it once {@link #catchUp} has been committed. */
    public void fileAway() {
        inputs.fileAway();
    }

    /** Only a load can tell what files amount to, so one is staged and dropped. */
    @Override
    public Comparison compare(HeldLocks locks) {
        run.lockToo(locks, LockName.table(table.name()));
        return run.rehearse(locks, change -> {
            Timeline timeline = timeline(change);
            Tallies stored = tally(timeline, change);
            NavigableSet<Long> purged = rebuild(change);
            Comparison comparison = new Comparison(table, timeline, stored, tally(timeline, change), new TreeSet<>());
            comparison.remarkPurged(purged);
            if (!purged.isEmpty()) {
                comparison.remark("as some of its files are gone, only new and changed files were compared.");
            }
            return comparison;
        });
    }

    @Override
    public void repair(Comparison comparison, Change change) {
        rebuild(change);
    }

    @Override
    public Optional<String> purgedOf(YearMonth month, Change change) {
        NavigableSet<Long> purged = catchUpAndFindPurged(inputs.find(), change);
        Timeline timeline = timeline(change);
        purged.removeIf(period -> !timeline.month(period).equals(Optional.of(month)));
        return purged.isEmpty() ? Optional.empty() : Optional.of(timeline.describe(purged));
    }

    @Override
    public void reload(Optional<YearMonth> month, Change change) {
        load(inputs.find(), new LoadMode.ReplaceMonth(month), change);
    }

    @Override
    public void reloadAll(Change change) {
        load(inputs.find(), LoadMode.Plain.REPLACE, change);
    }

    /** Makes the table what its files give, unless some are purged: their rows may have replaced others. */
    private NavigableSet<Long> rebuild(Change change) {
        List<RowSource> files = inputs.find();
        NavigableSet<Long> purged = catchUpAndFindPurged(files, change);
        if (purged.isEmpty()) {
            load(files, LoadMode.Plain.REPLACE, change);
        }
        return purged;
    }

    /** The load comes first, since it gives the rows of a renamed file to its new path. */
    private NavigableSet<Long> catchUpAndFindPurged(List<RowSource> files, Change change) {
        load(files, LoadMode.defaultFor(table), change);
        Timeline timeline = timeline(change);
        Tallies orphans = new Tallies(timeline, 0);
        NavigableSet<Long> purged = new TreeSet<>();
        if (!dropPurged) {
            LongSet present = new LongOpenHashSet(new BatchNotes(change.transaction(), table.name())
                    .numbersOf(files.stream().map(RowSource::name).toList()));
            TableSnapshot rows = change.transaction().snapshot().table(table.name());
            StoredRows reader = new StoredRows(rows, timeline.column().stream().toList(), run.cancellation());
            rows.segments().forEach(segment -> orphans.count(reader, segment, batch -> !present.contains(batch)));
            rows.held().forEach(segment -> orphans.count(reader, segment, batch -> !present.contains(batch)));
            rows.outlines().stream()
                    .filter(outline -> !Outlines.batches(outline).allMatch(present::contains))
                    .map(outline -> Comparison.Stretch.of(outline.month().orElseThrow()))
                    .forEach(days ->
                            LongStream.rangeClosed(days.first(), days.last()).forEach(purged::add));
        }
        purged.addAll(orphans.periods());
        return purged;
    }

    private Tallies tally(Timeline timeline, Change change) {
        return Tallies.ofValues(
                timeline, change.transaction().snapshot().table(table.name()), row -> true, run.cancellation());
    }

    private Timeline timeline(Change change) {
        return new Timeline(table, change.transaction().snapshot(), run.services());
    }

    private void load(List<RowSource> files, LoadMode mode, Change change) {
        change.load(new Load(table.name(), files, mode, new Identity.ByPath()));
    }
}
