package org.lamina.benchmarks.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.lamina.benchmarks.peer.Folders;

/** Copies of a data folder as a killed process or a power cut would leave it, taken at every step of a run. */
final class Images implements SteppedDisk.Listener {
    private static final String CATALOG_LOG = "catalog.db-wal";

    /** Less than a page of the log, so that every page is cut somewhere. */
    private static final int CUT_EVERY_BYTES = 4_000;

    private static final Set<SteppedDisk.Kind> CHANGING = Set.of(
            SteppedDisk.Kind.CREATE,
            SteppedDisk.Kind.WRITE,
            SteppedDisk.Kind.RENAME,
            SteppedDisk.Kind.COMMIT,
            SteppedDisk.Kind.DELETE);

    private final Path source;
    private final Path target;
    private final SteppedDisk disk;
    private final List<Path> taken = new ArrayList<>();
    private SteppedDisk.Kind previous = SteppedDisk.Kind.CREATE;
    private long logBytesBeforeCommit;

    Images(Path source, Path target, SteppedDisk disk) {
        this.source = source;
        this.target = target;
        this.disk = disk;
    }

    /** Leaves out what only a live process has: its lock files and the index of the catalog's log. */
    private static Path copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.resolve("files"));
        for (Path file : Folders.files(from)) {
            Path name = from.relativize(file);
            if (!name.startsWith("owners") && !name.endsWith("catalog.db-shm")) {
                Files.createDirectories(to.resolve(name).getParent());
                Files.copy(file, to.resolve(name));
            }
        }
        return to;
    }

    List<Path> taken() {
        return taken;
    }

    @Override
    public void before(SteppedDisk.Kind kind) throws IOException {
        // After any other step, the files look to the next process as they did before it.
        if (CHANGING.contains(previous)) {
            take(kind + "-killed");
        }
        previous = kind;
        if (!disk.unsyncedContent().isEmpty() || !disk.unsyncedNames().isEmpty()) {
            cutPower(take(kind + "-power-cut"));
        }
        long logBytes = Files.size(source.resolve(CATALOG_LOG));
        if (kind == SteppedDisk.Kind.COMMIT) {
            logBytesBeforeCommit = logBytes;
        } else if (kind == SteppedDisk.Kind.COMMITTED) {
            assertThat(logBytes).isGreaterThan(logBytesBeforeCommit);
            for (long length = logBytes - 1; length > logBytesBeforeCommit; length -= CUT_EVERY_BYTES) {
                try (FileChannel log =
                        FileChannel.open(take("torn-commit").resolve(CATALOG_LOG), StandardOpenOption.WRITE)) {
                    log.truncate(length);
                }
            }
        }
    }

    /** Content that was not synced reads as zeros. Of the files whose names were not synced, every other one is gone. */
    private void cutPower(Path image) throws IOException {
        for (Path file : disk.unsyncedContent()) {
            Path copy = image.resolve(source.relativize(file));
            if (Files.exists(copy)) {
                Files.write(copy, new byte[(int) Files.size(copy)]);
            }
        }
        List<Path> unsynced = disk.unsyncedNames().stream().sorted().toList();
        for (int index = 0; index < unsynced.size(); index += 2) {
            Files.deleteIfExists(image.resolve(source.relativize(unsynced.get(index))));
        }
    }

    private Path take(String name) throws IOException {
        Path image = copy(source, target.resolve(taken.size() + "-" + name));
        taken.add(image);
        return image;
    }
}
