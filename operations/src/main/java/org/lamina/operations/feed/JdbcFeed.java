package org.lamina.operations.feed;

import com.google.common.collect.Sets;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.loader.jdbc.Selection;
import org.lamina.loader.jdbc.SourceSession;
import org.lamina.loader.jdbc.SourceTable;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Source;
import org.lamina.model.table.Table;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.store.Transaction;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** A table that is fed from a database. */
public final class JdbcFeed implements TableFeed {
    private final Table table;
    private final Source source;
    private final Run run;
    private final Sources sources;
    private final boolean dropPurged;
    private final ZoneId zone;
    private final SourceTable remote;

    JdbcFeed(Table table, Feed.FromJdbc feed, Run run, Sources sources, boolean dropPurged) {
        this.table = table;
        this.source = feed.source();
        this.run = run;
        this.sources = sources;
        this.dropPurged = dropPurged;
        this.zone = run.services().latest(snapshot -> snapshot.model().timezone());
        this.remote = new SourceTable(sources.session(source), feed, table, zone);
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public void mirror(Change change) {
        Snapshot snapshot = change.transaction().snapshot();
        boolean hasArchives = !run.services().archivedMonths(table.name()).isEmpty();
        if (hasArchives || (!dropPurged && snapshot.table(table.name()).rows() > 0)) {
            Comparison counts = compareCounts(timeline(snapshot), snapshot, snapshot);
            KnownPurges.write(change.transaction(), table, counts.purged());
            if (hasArchives || !counts.purged().isEmpty()) {
                counts.remarks().forEach(change::warn);
                counts.unpurgedStretches().forEach(stretch -> replace(counts.timeline(), stretch, change));
                upsertStragglers(counts, change);
                holdLateRows(counts, change);
                return;
            }
        }
        reloadAll(change);
    }

    @Override
    public Comparison compare(HeldLocks locks) {
        return run.services().latest(snapshot -> new ValueCheck(this, snapshot).compare());
    }

    @Override
    public void repair(Comparison comparison, Change change) {
        comparison.differingStretches().forEach(stretch -> replace(comparison.timeline(), stretch, change));
    }

    @Override
    public Optional<String> purgedOf(YearMonth month, Change change) {
        Snapshot snapshot = change.transaction().snapshot();
        Timeline timeline = timeline(snapshot);
        NavigableSet<Long> purged = purged(timeline, snapshot).subSet(firstDay(month), true, lastDay(month), true);
        return purged.isEmpty() ? Optional.empty() : Optional.of(timeline.describe(purged));
    }

    @Override
    public void reload(Optional<YearMonth> month, Change change) {
        Timeline timeline = timeline(change.transaction().snapshot());
        Selection selection = table.partition().isEmpty()
                ? Selection.ALL
                : timeline.selection(
                        month.map(JdbcFeed::firstDay).orElse(Timeline.NONE),
                        month.map(JdbcFeed::lastDay).orElse(Timeline.NONE));
        load(selection, row -> true, new LoadMode.ReplaceMonth(month), change);
    }

    @Override
    public void reloadAll(Change change) {
        load(Selection.ALL, row -> true, LoadMode.Plain.REPLACE, change);
    }

    Run run() {
        return run;
    }

    ZoneId zone() {
        return zone;
    }

    SourceTable remote() {
        return remote;
    }

    SourceSession session() {
        return sources.session(source);
    }

    ValueCoder coder(String column) {
        return new ValueCoder(table.column(column), zone, remote.name());
    }

    Timeline timeline(Snapshot snapshot) {
        return new Timeline(table, snapshot, run.services());
    }

    /** Gives the period of a row of the source. */
    ToLongFunction<@Nullable Object[]> periodOfRow(Timeline timeline) {
        if (timeline.column().isEmpty()) {
            return row -> Timeline.NONE;
        }
        int index = table.columnNames().indexOf(timeline.column().get());
        ValueCoder coder = coder(timeline.column().get());
        return row -> timeline.period(timeline.moment(coder.of(row[index])));
    }

    /** Has the source count the selected rows. */
    Tallies countInSource(Timeline timeline, Selection selection) {
        run.progress("count " + table.name(), 0, 0);
        Tallies counts = new Tallies(timeline, 0);
        Optional<ValueCoder> coder = timeline.column().map(this::coder);
        remote.count(
                session(),
                selection,
                timeline.column(),
                (value, deleted, rows) -> counts.count(
                        coder.isEmpty() ? Timeline.NONE : coder.get().of(value), rows, deleted));
        return counts;
    }

    /** The periods that have to be kept because the source has purged them. This counts the whole table. */
    NavigableSet<Long> purged(Timeline timeline, Snapshot snapshot) {
        return dropPurged
                ? new TreeSet<>()
                : compareCounts(timeline, snapshot, snapshot).purged();
    }

    /** As {@link #purged(Timeline, Snapshot)}, after a change has staged new rows. Later runs know what it finds. */
    NavigableSet<Long> notePurged(Timeline timeline, Transaction transaction) {
        NavigableSet<Long> purged = dropPurged
                ? new TreeSet<>()
                : compareCounts(timeline, transaction.base().orElseThrow(), transaction.snapshot())
                        .purged();
        KnownPurges.write(transaction, table, purged);
        return purged;
    }

    NavigableSet<Long> knownPurged() {
        return dropPurged ? new TreeSet<>() : KnownPurges.read(run.services(), table);
    }

    NavigableSet<Long> purged(Timeline timeline, Tallies stored, Tallies inSource) {
        return dropPurged ? new TreeSet<>() : Purge.find(timeline, stored, inSource, knownPurged(), Set.of());
    }

    void load(Selection selection, Predicate<@Nullable Object[]> wanted, LoadMode mode, Change change) {
        change.load(new Load(
                table.name(), List.of(remote.rows(session(), selection, wanted)), mode, new Identity.ByContent()));
    }

    private Comparison compareCounts(Timeline timeline, Snapshot before, Snapshot now) {
        Tallies stored = countStored(timeline, now);
        Set<Long> arrived = before.equals(now)
                ? Set.of()
                : Sets.difference(
                        stored.periods(), countStored(timeline, before).periods());
        Tallies inSource = countInSource(timeline, Selection.ALL);
        return new Comparison(
                table,
                timeline,
                stored,
                inSource,
                dropPurged ? new TreeSet<>() : Purge.find(timeline, stored, inSource, knownPurged(), arrived));
    }

    private Tallies countStored(Timeline timeline, Snapshot snapshot) {
        TableSnapshot rows = snapshot.table(table.name());
        StoredRows reader = new StoredRows(rows, timeline.column().stream().toList(), run.cancellation());
        Tallies stored = new Tallies(timeline, 0);
        rows.segments().forEach(segment -> stored.count(reader, segment, batch -> true));
        return stored;
    }

    void replace(Timeline timeline, Comparison.Stretch stretch, Change change) {
        ToLongFunction<@Nullable Object[]> periodOf = periodOfRow(timeline);
        Predicate<@Nullable Object[]> inside = row -> {
            long period = periodOf.applyAsLong(row);
            return period >= stretch.first() && period <= stretch.last();
        };
        load(
                timeline.selection(stretch.first(), stretch.last()),
                inside,
                timeline.replacing(stretch.first(), stretch.last()),
                change);
    }

    /** A key tells which of the rows that a source has in purged periods are new or changed. */
    private void upsertStragglers(Comparison counts, Change change) {
        if (!table.key().isEmpty() && !counts.purged().isEmpty()) {
            NavigableSet<Long> purged = counts.purged();
            ToLongFunction<@Nullable Object[]> periodOf = periodOfRow(counts.timeline());
            Selection selection = counts.timeline().selection(purged.first(), purged.last());
            load(selection, row -> purged.contains(periodOf.applyAsLong(row)), LoadMode.Plain.UPSERT, change);
        }
    }

    /** With no watermark, only their number shows that an archived month has changed in the source. */
    private void holdLateRows(Comparison counts, Change change) {
        ArchiveNotes notes = new ArchiveNotes(change.transaction(), table.name());
        for (ArchivedMonth archived : counts.timeline().archivedMonths()) {
            YearMonth month = archived.month();
            long known = archived.rows()
                    - notes.withdrawn(month).getLongCardinality()
                    + change.transaction().snapshot().table(table.name()).heldRows(month);
            Comparison.Stretch days = Comparison.Stretch.of(month);
            long inSource = counts.rowsInSource(days);
            if (archived.hasFile() && inSource > 0 && inSource != known) {
                replace(counts.timeline(), days, change);
            }
        }
    }

    private static long firstDay(YearMonth month) {
        return month.atDay(1).toEpochDay();
    }

    private static long lastDay(YearMonth month) {
        return month.atEndOfMonth().toEpochDay();
    }
}
