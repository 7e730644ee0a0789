package org.lamina.operations.backup;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.run.Run;

/** Lets one run at a time, of any process, change a folder of backups. It is no processing lock, so it holds up no load. */
public final class FolderLocks {
    private static final String LOCK_FILE = "lock";

    /** A JVM loses its lock on a file when it closes any handle on it, so a second run here must not open one. */
    private final Set<Path> held = ConcurrentHashMap.newKeySet();

    interface Held extends AutoCloseable {
        @Override
        void close() throws IOException;
    }

    Held take(BackupFolder folder, Run run) throws IOException {
        Path file = folder.path().toRealPath().resolve(LOCK_FILE);
        return run.patiently(() -> tryTake(file)
                .orElseThrow(() -> new LaminaException(
                        ErrorCode.LOCKED, "Another run is writing or pruning the backups in " + folder.path() + ".")));
    }

    private Optional<Held> tryTake(Path file) {
        if (!held.add(file)) {
            return Optional.empty();
        }
        boolean taken = false;
        try {
            FileChannel channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            try {
                taken = channel.tryLock() != null;
            } finally {
                if (!taken) {
                    channel.close();
                }
            }
            return !taken
                    ? Optional.empty()
                    : Optional.of(() -> {
                        try {
                            channel.close();
                        } finally {
                            held.remove(file);
                        }
                    });
        } catch (IOException e) {
            throw IoFailures.cannot("lock " + file, e);
        } finally {
            if (!taken) {
                held.remove(file);
            }
        }
    }
}
