package org.lamina.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.model.ModelFile;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.catalog.DeployedModel;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.catalog.FileRow;
import org.lamina.store.catalog.ModelRows;
import org.lamina.store.catalog.NoteKey;
import org.lamina.store.catalog.NoteRows;
import org.lamina.store.catalog.SnapshotRow;
import org.lamina.store.catalog.Sql;
import org.lamina.store.dictionary.DictionaryAppender;
import org.lamina.store.file.ColumnFileWriter;
import org.lamina.store.file.Content;
import org.lamina.store.file.LazyFile;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.Outlines;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.SegmentRows;
import org.lamina.store.segment.SegmentWriter;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * Changes that become visible together, or not at all. Files are written as they are staged and synced at the commit;
 * closing without a commit removes them. Several threads may stage at once.
 */
public final class Transaction implements AutoCloseable {
    /** Further catalog work that is published with a commit, or not at all. */
    @FunctionalInterface
    public interface Companion {
        void write(Sql sql, long snapshot) throws SQLException;
    }

    private final Store store;
    private final HeldLocks locks;
    private final Optional<SnapshotLease> base;
    private final StagedChanges changes = new StagedChanges();
    private final Map<Integer, DictionaryAppender> appenders = new ConcurrentHashMap<>();
    /** Files that closing deletes, since no snapshot can hold them. */
    private final Set<String> unpublished = ConcurrentHashMap.newKeySet();

    // The view is brought up to date only when it is asked for.
    private final List<FileEntry> addedSinceView = new ArrayList<>();
    private final List<FileEntry> retiredSinceView = new ArrayList<>();
    private @Nullable Snapshot view;
    private boolean ended;

    Transaction(Store store, HeldLocks locks, Optional<SnapshotLease> base) {
        this.store = store;
        this.locks = locks;
        this.base = base;
        this.view = base.map(SnapshotLease::snapshot).orElse(null);
    }

    public HeldLocks locks() {
        return locks;
    }

    /** The snapshot that the transaction began on; empty in a store with no model yet. */
    public Optional<Snapshot> base() {
        return base.map(SnapshotLease::snapshot);
    }

    /** The store as it will be after the commit. Files the dictionary values that are waiting. */
    public Snapshot snapshot() {
        for (DictionaryAppender appender : appenders.values()) {
            synchronized (appender) {
                appender.flush();
            }
        }
        return view();
    }

    /**
     * Stages a model, and drops the files of the tables and coded columns that it lacks. A column that is stored in
     * another way gets a new id: the caller rewrites its segments from {@link #base}.
     */
    public synchronized void deploy(ModelFile file) {
        requireLock(LockName.STORE);
        Optional<Snapshot> before = view == null ? Optional.empty() : Optional.of(view());
        DeployedModel model = DeployedModel.of(
                file, before.map(Snapshot::deployed), store.database().read(ModelRows::lastColumnId));
        for (TableSnapshot table : before.map(Snapshot::tables).orElse(List.of())) {
            boolean dropped = file.model().tables().find(table.name()).isEmpty();
            for (FileEntry entry : table.files()) {
                if (dropped
                        || (entry.role() instanceof FileEntry.Codes codes
                                && !model.columnIds().containsValue(codes.columnId()))) {
                    retireFile(entry);
                }
            }
        }
        before.map(Snapshot::tables).orElse(List.of()).stream()
                .map(TableSnapshot::name)
                .filter(table -> file.model().tables().find(table).isEmpty())
                .forEach(this::dropNotes);
        changes.deploy(model);
        view = before.isPresent() ? view().redefined(model) : emptyView(model);
    }

    /** The appender that gives a coded column's values their codes. */
    public DictionaryAppender appender(String table, StoredColumn column) {
        requireLock(LockName.table(table));
        return appenders.computeIfAbsent(
                column.id(),
                id -> new DictionaryAppender(view().table(table).dictionary(column), (file, firstCode, replaced) -> {
                    FileEntry written = write(table, new FileEntry.Codes(id, firstCode), file);
                    synchronized (this) {
                        replaced.forEach(this::retireFile);
                        stage(written);
                        return view().table(table).dictionary(column);
                    }
                }));
    }

    /** Stages a segment of at most {@link Segment#MAX_ROWS} rows. */
    public Segment addSegment(String table, FileEntry.Rows role, SegmentRows rows) {
        if (!locks.covers(LockName.month(table, role.month()))) {
            requireLock(LockName.table(table));
        }
        return addFile(table, role, SegmentWriter.of(columns(table), rows, role.merged()));
    }

    /** Stages rows that wait for an archived month. */
    public void addHeld(String table, YearMonth month, SegmentRows rows) {
        requireLock(LockName.table(table));
        addFile(table, new FileEntry.Held(month), SegmentWriter.of(columns(table), rows, false));
    }

    /** Puts an outline in the place of a segment, and returns it. If it is counted, it takes over the aggregates. */
    public synchronized Segment outline(Segment facts, boolean counted, Map<String, ByteBuffer> attachments) {
        String table = facts.entry().table();
        requireLock(LockName.table(table));
        List<Segment> aggregates = counted ? view().table(table).aggregates(facts) : List.of();
        FileEntry file = write(
                table,
                new FileEntry.Outline(facts.month().orElseThrow(), counted),
                Outlines.of(facts, columns(table), attachments));
        FileEntry outline = new FileEntry(file.id(), table, facts.rows(), file.bytes(), file.role());
        retire(facts);
        stage(outline);
        for (Segment aggregate : aggregates) {
            stage(FileRow.of(aggregate.entry())
                    .renamed(id -> id.equals(facts.id()) ? outline.id() : id)
                    .toEntry());
        }
        return new Segment(outline, new LazyFile(store.files(), outline.id()));
    }

    /** Takes an outline's rows out of the totals. Only the aggregates that pass the test stay. */
    public synchronized void detach(Segment outline, Predicate<Segment> stays) {
        FileEntry was = outline.entry();
        requireLock(LockName.table(was.table()));
        List<Segment> staying = view().table(was.table()).aggregates(outline).stream()
                .filter(stays)
                .toList();
        retire(outline);
        stage(new FileEntry(
                was.id(),
                was.table(),
                was.rows(),
                was.bytes(),
                new FileEntry.Outline(outline.month().orElseThrow(), false)));
        staying.forEach(aggregate -> stage(aggregate.entry()));
    }

    /** Writes a file of a backup, and returns its id here. It belongs to no table until {@link #restore}. */
    public String writeCopy(String contentId, Content content) {
        String id = store.files().newIdForCopy(contentId);
        unpublished.add(id);
        store.files().writeCopy(id, content);
        return id;
    }

    /**
     * Puts a backup's model, files and notes in the place of all that the store has, and adds its runs to the log.
     *
     * @param idOfCopy gives what {@link #writeCopy} returned for a content
     */
    public synchronized void restore(CatalogCopy copy, UnaryOperator<String> idOfCopy) {
        requireLock(LockName.STORE);
        base().ifPresent(
                        before -> before.tables().forEach(table -> table.files().forEach(changes::retire)));
        store.database()
                .read(sql -> NoteRows.everything(sql, baseId()))
                .forEach(note -> setNote(note.key(), Optional.empty()));
        DeployedModel model = copy.model().toDeployed();
        changes.deploy(model);
        changes.restore(copy);
        view = emptyView(model);
        copy.files().forEach(file -> stage(file.renamed(idOfCopy).toEntry()));
        copy.notes().forEach(note -> setNote(note.key(), Optional.of(note.content())));
    }

    /** Stages an aggregate. That needs no lock: if its segment is gone by the commit, so is it. */
    public Segment addAggregate(String table, FileEntry.Summary role, SegmentWriter content) {
        return addFile(table, role, content);
    }

    /** Takes a segment out, with its aggregates. The commit fails if another run has taken it out first. */
    public synchronized void retire(Segment segment) {
        view().table(segment.entry().table()).aggregates(segment).forEach(aggregate -> retireFile(aggregate.entry()));
        retireFile(segment.entry());
    }

    /** Takes out every file of a table, its dictionaries included. Stage nothing for the table before. */
    public synchronized void retireAll(String table) {
        requireLock(LockName.table(table));
        view().table(table).files().forEach(this::retireFile);
    }

    public synchronized Optional<String> note(NoteKey key) {
        Optional<String> staged = changes.notes().get(key);
        return changes.notes().containsKey(key)
                ? requireNonNull(staged)
                : store.database().read(sql -> NoteRows.find(sql, baseId(), key));
    }

    /** A table's notes of one kind, by name. */
    public synchronized SortedMap<String, String> notes(String table, String kind) {
        SortedMap<String, String> notes = store.database().read(sql -> NoteRows.all(sql, baseId(), table, kind));
        changes.notes().forEach((key, content) -> {
            if (key.table().equals(table) && key.kind().equals(kind)) {
                content.ifPresentOrElse(text -> notes.put(key.name(), text), () -> notes.remove(key.name()));
            }
        });
        return notes;
    }

    /** Sets a note, or removes it. */
    public synchronized void setNote(NoteKey key, Optional<String> content) {
        requireLock(LockName.table(key.table()));
        changes.notes().put(key, content);
    }

    /** Takes out a table's rows, also those that are archived or held, and its notes. */
    public void empty(String table) {
        TableSnapshot stored = snapshot().table(table);
        Stream.of(stored.segments(), stored.outlines(), stored.held())
                .flatMap(List::stream)
                .forEach(this::retire);
        dropNotes(table);
    }

    public synchronized void dropNotes(String table) {
        changes.notes().keySet().removeIf(key -> key.table().equals(table));
        store.database()
                .read(sql -> NoteRows.keys(sql, baseId(), table))
                .forEach(key -> setNote(key, Optional.empty()));
    }

    /** Makes the commit return to an earlier snapshot. Stage nothing else: {@link #snapshot} does not show it. */
    public synchronized void rollBackTo(long snapshot) {
        requireLock(LockName.STORE);
        changes.rollBackTo(snapshot);
    }

    /** Whether a commit would change nothing. */
    public synchronized boolean isEmpty() {
        return changes.isEmpty();
    }

    /** Syncs the files and publishes them in one catalog transaction. Returns the new snapshot's id. */
    public long commit(String description) {
        return commit(description, (sql, snapshot) -> {});
    }

    /** As {@link #commit(String)}, with more work in the same catalog transaction. */
    public long commit(String description, Companion companion) {
        snapshot();
        synchronized (this) {
            if (ended) {
                throw new IllegalStateException("The transaction has ended");
            }
            ended = true;
            store.files().sync(changes.addedIds());
            AtomicLong id = new AtomicLong();
            try {
                store.disk().commit(() -> id.set(store.database().write(sql -> publish(sql, description, companion))));
            } catch (IOException e) {
                throw new LaminaException(ErrorCode.STORE_FAILED, "The commit failed: " + e.getMessage(), e);
            }
            return id.get();
        }
    }

    @Override
    public synchronized void close() {
        ended = true;
        unpublished.forEach(store.files()::tryDelete);
        unpublished.clear();
        base.ifPresent(SnapshotLease::close);
    }

    private long publish(Sql sql, String description, Companion companion) throws SQLException {
        locks.checkStillHeld(sql);
        long baseModelId = base().map(snapshot -> snapshot.commit().modelId()).orElse(0L);
        long id = changes.publish(sql, baseModelId, store.clock().instant(), description);
        companion.write(sql, id);
        // From here on a failure may or may not have committed, so the files stay for clean-up to judge.
        unpublished.removeAll(changes.addedIds());
        return id;
    }

    private Segment addFile(String table, FileEntry.Role role, SegmentWriter content) {
        FileEntry written = write(table, role, content.file());
        stage(written);
        return new Segment(written, new LazyFile(store.files(), written.id()));
    }

    private FileEntry write(String table, FileEntry.Role role, ColumnFileWriter content) {
        String id = store.files().newId();
        unpublished.add(id);
        return new FileEntry(id, table, content.rows(), store.files().write(id, content), role);
    }

    private synchronized void stage(FileEntry file) {
        changes.add(file);
        addedSinceView.add(file);
    }

    private void retireFile(FileEntry file) {
        changes.retire(file);
        if (!addedSinceView.remove(file)) {
            retiredSinceView.add(file);
        }
    }

    private synchronized List<StoredColumn> columns(String table) {
        return requireNonNull(view).table(table).columns();
    }

    private synchronized Snapshot view() {
        if (view == null) {
            throw store.noModel();
        }
        if (!addedSinceView.isEmpty() || !retiredSinceView.isEmpty()) {
            view = view.changed(view.commit(), addedSinceView, retiredSinceView, store.files());
            addedSinceView.clear();
            retiredSinceView.clear();
        }
        return view;
    }

    private Snapshot emptyView(DeployedModel model) {
        return Snapshot.empty(new SnapshotRow(0, 0, store.clock().instant(), ""), model);
    }

    private long baseId() {
        return base().map(Snapshot::id).orElse(0L);
    }

    private void requireLock(LockName name) {
        if (!locks.covers(name)) {
            throw new IllegalStateException("The run has not locked " + name);
        }
    }
}
