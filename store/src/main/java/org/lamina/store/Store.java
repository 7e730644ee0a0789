package org.lamina.store;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.store.catalog.CatalogSchema;
import org.lamina.store.catalog.Database;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.catalog.NoteRows;
import org.lamina.store.catalog.SnapshotRow;
import org.lamina.store.file.Disk;
import org.lamina.store.file.FileFolder;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.Owner;
import org.lamina.store.lock.Pins;
import org.lamina.store.lock.ProcessingLocks;
import org.lamina.store.run.RunLog;
import org.lamina.store.snapshot.LatestSnapshot;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;

/** An open data folder. Any number of processes and threads may have one folder open. */
public final class Store implements AutoCloseable {
    private static final String CATALOG_FILE = "catalog.db";

    private final Path folder;
    private final Disk disk;
    private final Clock clock;
    private final Database database;
    private final Owner owner;
    private final Pins pins;
    private final FileFolder files;
    private final LatestSnapshot latest;
    private final ProcessingLocks locks;
    private final RunLog runs;

    private Store(Path folder, Disk disk, Clock clock, Database database) throws IOException {
        this.folder = folder;
        this.disk = disk;
        this.clock = clock;
        this.database = database;
        this.owner = new Owner(folder.resolve("owners"));
        this.pins = new Pins(owner);
        this.files = new FileFolder(folder.resolve("files"), disk, owner.name());
        this.latest = new LatestSnapshot(database, files, pins);
        this.locks = new ProcessingLocks(database, owner, clock);
        this.runs = new RunLog(database, owner, clock);
    }

    public static boolean exists(Path folder) {
        return Files.exists(folder.resolve(CATALOG_FILE));
    }

    /** Opens a store that exists. */
    public static Store open(Path folder) {
        if (!exists(folder)) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "There is no store in " + folder + ". Create one with: lamina deploy MODEL.yaml");
        }
        return openOrCreate(folder);
    }

    public static Store openOrCreate(Path folder) {
        return openOrCreate(folder, Disk.REAL, Clock.systemUTC());
    }

    public static Store openOrCreate(Path folder, Disk disk, Clock clock) {
        try {
            if (!exists(folder)) {
                createFolders(folder);
            }
            Files.createDirectories(folder.resolve("owners"));
            Database database = new Database(folder.resolve(CATALOG_FILE).toAbsolutePath());
            try {
                CatalogSchema.prepare(database);
                return new Store(folder, disk, clock, database);
            } catch (IOException | RuntimeException e) {
                database.close();
                throw e;
            }
        } catch (IOException e) {
            throw new LaminaException(
                    ErrorCode.STORE_FAILED,
                    "Cannot open the store in " + folder + ": " + IoFailures.reason(e) + ".",
                    e);
        }
    }

    public Path folder() {
        return folder;
    }

    public Clock clock() {
        return clock;
    }

    /** The latest commit, by any process. Never waits for a writer. */
    public SnapshotLease pin() {
        return tryPin().orElseThrow(this::noModel);
    }

    /** As {@link #pin}, but empty while no model is deployed. */
    public Optional<SnapshotLease> tryPin() {
        return latest.pin();
    }

    public ProcessingLocks locks() {
        return locks;
    }

    public RunLog runs() {
        return runs;
    }

    /** Begins on the latest commit. Take the locks first, so that what they cover cannot change afterwards. */
    public Transaction begin(HeldLocks held) {
        return new Transaction(this, held, tryPin());
    }

    /** The snapshots that have not expired, oldest first. */
    public List<SnapshotRow> snapshots() {
        return database.read(SnapshotRow::all);
    }

    /** A table's notes of one kind in a pinned snapshot, by name. */
    public SortedMap<String, String> notes(Snapshot snapshot, String table, String kind) {
        return database.read(sql -> NoteRows.all(sql, snapshot.id(), table, kind));
    }

    /**
     * Expires the snapshots before the given one, but never the latest, and deletes the files that nobody can need any
     * more, including those that crashed runs left. Returns how many.
     */
    public int cleanUp(long oldestKeptSnapshot) {
        return new Cleaner(database, files, owner, pins).cleanUp(oldestKeptSnapshot);
    }

    /** Reads a file from the disk afresh, and throws STORE_DAMAGED unless it is as it was written. */
    public void verify(FileEntry file) {
        files.open(file.id()).verify();
    }

    /** Writes out the bytes of a file, and throws STORE_DAMAGED at their end unless they are as they were written. */
    public void copy(FileEntry file, OutputStream out) throws IOException {
        files.open(file.id()).copyTo(out);
    }

    /** Tells this store from others, but not from those restored from its backups. */
    public String identity(Snapshot snapshot) {
        return database.write(sql -> NoteRows.identity(sql, snapshot.id()));
    }

    /** For a backup of a pinned snapshot. */
    public CatalogCopy copyCatalog(Snapshot snapshot) {
        return CatalogCopy.of(database, snapshot, identity(snapshot));
    }

    /** Backups, archives and exports are written through it too. */
    public Disk disk() {
        return disk;
    }

    @Override
    public void close() {
        try (owner;
                pins) {
            database.close();
        }
    }

    Database database() {
        return database;
    }

    FileFolder files() {
        return files;
    }

    LaminaException noModel() {
        return new LaminaException(
                ErrorCode.INVALID_REQUEST,
                "The store in " + folder + " has no model yet. Give it one with: lamina deploy MODEL.yaml");
    }

    private static void createFolders(Path folder) throws IOException {
        Path files = folder.resolve("files");
        if (Files.isDirectory(files)) {
            try (Stream<Path> left = Files.list(files)) {
                // With a fresh catalog, clean-up would take every one of them for a crashed run's.
                if (left.findAny().isPresent() && !exists(folder)) {
                    throw new LaminaException(
                            ErrorCode.STORE_DAMAGED, folder + " has stored files but no " + CATALOG_FILE + ".");
                }
            }
        }
        Disk.REAL.createPrivateFolder(folder);
        Files.createDirectories(files);
    }
}
