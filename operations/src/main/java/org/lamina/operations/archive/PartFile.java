package org.lamina.operations.archive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lamina.model.error.IoFailures;
import org.lamina.operations.run.Run;
import org.lamina.store.Store;
import org.lamina.store.file.Disk;
import org.lamina.store.run.Outcome;

/** An archive that is being written. It gets its name only at its commit, since a named file is never deleted. */
final class PartFile implements AutoCloseable {
    private static final String SUFFIX = ".part";

    private final Disk disk;
    private final Path path;

    /** Removes what runs of this store that have ended left of the same month. */
    PartFile(Run run, Path folder, String namePrefix) throws IOException {
        Store store = run.services().store();
        String prefix = "." + namePrefix + run.services().latest(store::identity) + "-";
        this.disk = store.disk();
        this.path = folder.resolve(prefix + run.id() + SUFFIX);
        disk.createPrivateFolder(folder);
        Pattern own = Pattern.compile(Pattern.quote(prefix) + "([0-9]{1,18})" + Pattern.quote(SUFFIX));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Matcher name = own.matcher(file.getFileName().toString());
                if (name.matches() && (file.equals(path) || !isRunning(store, Long.parseLong(name.group(1))))) {
                    disk.delete(file);
                }
            }
        }
    }

    Path path() {
        return path;
    }

    /** Does nothing the second time, for a commit that is staged again. */
    void name(Path file) {
        try {
            if (Files.exists(path) || !Files.exists(file)) {
                disk.rename(path, file);
            }
        } catch (IOException e) {
            throw IoFailures.cannot("write " + file, e);
        }
    }

    @Override
    public void close() throws IOException {
        disk.delete(path);
    }

    private static boolean isRunning(Store store, long run) {
        return store.runs()
                .find(run)
                .filter(row -> row.state().outcome() == Outcome.RUNNING)
                .isPresent();
    }
}
