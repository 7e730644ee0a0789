package org.lamina.operations.feed;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lamina.loader.archive.ArchiveWriter;
import org.lamina.loader.batch.BatchNotes;
import org.lamina.loader.csv.CsvFile;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.IoFailures;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Table;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.Words;
import org.lamina.store.file.Content;
import org.lamina.store.file.Disk;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.run.Outcome;

/**
 * The input files of a table that have been moved away after their load, in a subfolder for each run. They still count
 * as the files of their old paths, so they are replayed after a restore or a rollback, and a month can be read again.
 */
public final class FiledInputs {
    private static final Pattern RUN = Pattern.compile("[0-9]{8}T[0-9]{6}\\.[0-9]{3}Z");
    private static final DateTimeFormatter RUN_FORMAT =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSSX", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** A file, the run that filed it and the name that it came by. */
    private record Filed(Path path, Instant run, String name) {
        RowSource source() {
            return new CsvFile(path, name, path.toString());
        }
    }

    private final String table;
    private final FileGlob glob;
    private final Path folder;
    private final Services services;

    private FiledInputs(String table, FileGlob glob, Path folder, Services services) {
        this.table = table;
        this.glob = glob;
        this.folder = folder;
        this.services = services;
    }

    /** Empty unless the table's {@code from:} has a {@code move_to}. */
    public static Optional<FiledInputs> of(Table table, Services services) {
        if (!(table.feed().orElse(null) instanceof Feed.FromFiles(String glob, Optional<String> moveTo))) {
            return Optional.empty();
        }
        Path home = services.latest(snapshot -> snapshot.deployed().file().home());
        return moveTo.map(to -> new FiledInputs(
                table.name(),
                new FileGlob(glob, home),
                home.resolve(to).normalize().resolve(ArchiveWriter.fileName(table.name())),
                services));
    }

    /** Deletes the files that were filed before the given time, unless they are yet to be replayed. */
    public void expire(Instant before, boolean dryRun, Run run) {
        requireAllowed();
        try (HeldLocks locks = run.lock(List.of(LockName.table(table)))) {
            List<Filed> all = all();
            Set<Filed> current = Set.copyOf(latest(all).values());
            List<Filed> old = run.rehearse(
                    locks,
                    change -> all.stream()
                            .filter(file -> file.run().isBefore(before))
                            .filter(file -> !current.contains(file)
                                    || new BatchNotes(change.transaction(), table).hasLoaded(file.source()))
                            .toList());
            if (!dryRun && !old.isEmpty()) {
                old.forEach(file -> delete(file.path()));
                run.conclude(Outcome.DONE);
            }
            if (!old.isEmpty()) {
                run.report(table + ": " + (dryRun ? "would delete " : "deleted ")
                        + Words.count(old.size(), "input file") + " from " + folder + ".");
            }
        }
    }

    void requireAllowed() {
        services.allow(folder);
        services.allow(glob.folder());
    }

    boolean holds(Path file) {
        return file.startsWith(folder);
    }

    /** The last file of each name but these, in the order in which they were loaded. */
    List<RowSource> sources(Set<String> exceptNames) {
        return latest(all()).values().stream()
                .filter(file -> !exceptNames.contains(file.name()))
                .map(Filed::source)
                .toList();
    }

    /** Moves files of the glob to a new subfolder, which is returned. */
    Path file(List<Path> loaded) throws IOException {
        Instant now = services.store().clock().instant();
        Instant after = runs().stream()
                .map(run -> timeOf(run).plusMillis(1))
                .reduce(now, (one, other) -> one.isAfter(other) ? one : other);
        Path target = folder.resolve(RUN_FORMAT.format(after));
        for (Path file : loaded) {
            move(file, target.resolve(glob.folder().relativize(file)));
        }
        return target;
    }

    private static Map<String, Filed> latest(List<Filed> all) {
        LinkedHashMap<String, Filed> byName = new LinkedHashMap<>();
        all.forEach(file -> byName.putLast(file.name(), file));
        return byName;
    }

    private List<Filed> all() {
        return runs().stream()
                .flatMap(run -> glob.findIn(run).stream()
                        .map(file -> new Filed(
                                file, timeOf(run), glob.name(glob.folder().resolve(run.relativize(file))))))
                .toList();
    }

    private List<Path> runs() {
        if (Files.notExists(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(
                            entry -> RUN.matcher(entry.getFileName().toString()).matches())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw IoFailures.cannot("list " + folder, e);
        }
    }

    private static Instant timeOf(Path run) {
        return RUN_FORMAT.parse(run.getFileName().toString(), Instant::from);
    }

    private void move(Path file, Path target) throws IOException {
        Disk disk = services.store().disk();
        disk.createPrivateFolder(requireNonNull(target.getParent()));
        // A relative link would lead nowhere from its new place.
        if (!Files.isSymbolicLink(file)) {
            try {
                disk.rename(file, target);
                return;
            } catch (AtomicMoveNotSupportedException otherMount) {
                // Copied below.
            }
        }
        Path part = folder.resolve(".part");
        disk.delete(part);
        Content copy = out -> Files.copy(file, out);
        copy.writeAndSync(disk, part);
        disk.rename(part, target);
        disk.delete(file);
    }

    /** With the folders that it leaves empty. */
    private void delete(Path file) {
        try {
            services.store().disk().delete(file);
            for (Path parent = file.getParent();
                    parent != null && !parent.equals(folder) && parent.toFile().delete(); ) {
                parent = parent.getParent();
            }
        } catch (IOException e) {
            throw IoFailures.cannot("delete " + file, e);
        }
    }
}
