package org.lamina.benchmarks.fault;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lamina.store.file.Disk;

/** The real disk without its syncs, which tells a listener of every step before taking it. */
final class SteppedDisk implements Disk {
    /** The steps by which a store changes. */
    enum Kind {
        CREATE,
        /** Each write is two steps, so that a fault can also come in the middle of one. */
        WRITE,
        CLOSE,
        SYNC,
        SYNC_FOLDER,
        RENAME,
        COMMIT,
        /** The catalog has committed, but the caller does not know yet. */
        COMMITTED,
        DELETE
    }

    /** Hears of one step at a time, while nothing else is written. It throws to make the step fail. */
    interface Listener {
        void before(Kind kind) throws IOException;
    }

    private final Set<Path> unsyncedContent = new HashSet<>();
    private final Set<Path> unsyncedNames = new HashSet<>();
    private Listener listener = kind -> {};

    synchronized void listen(Listener newListener) {
        listener = newListener;
    }

    /** The files whose content a power cut may lose. */
    synchronized Set<Path> unsyncedContent() {
        return Set.copyOf(unsyncedContent);
    }

    /** The files that a power cut may take out of their folder. */
    synchronized Set<Path> unsyncedNames() {
        return Set.copyOf(unsyncedNames);
    }

    @Override
    public synchronized WritableByteChannel create(Path file) throws IOException {
        listener.before(Kind.CREATE);
        unsyncedNames.add(file);
        return new SteppedChannel(file, Disk.REAL.create(file));
    }

    @Override
    public synchronized void sync(Path file) throws IOException {
        listener.before(Kind.SYNC);
        unsyncedContent.remove(file);
    }

    @Override
    public synchronized void syncFolder(Path folder) throws IOException {
        listener.before(Kind.SYNC_FOLDER);
        unsyncedNames.removeIf(file -> file.getParent().equals(folder));
    }

    @Override
    public synchronized void rename(Path from, Path to) throws IOException {
        listener.before(Kind.RENAME);
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        for (Set<Path> unsynced : List.of(unsyncedContent, unsyncedNames)) {
            List<Path> moved =
                    unsynced.stream().filter(file -> file.startsWith(from)).toList();
            moved.forEach(unsynced::remove);
            moved.forEach(file -> unsynced.add(to.resolve(from.relativize(file))));
        }
        syncFolder(to.getParent());
    }

    @Override
    public synchronized void delete(Path file) throws IOException {
        listener.before(Kind.DELETE);
        Disk.REAL.delete(file);
    }

    @Override
    public synchronized void commit(Runnable publish) throws IOException {
        listener.before(Kind.COMMIT);
        publish.run();
        listener.before(Kind.COMMITTED);
    }

    private final class SteppedChannel implements WritableByteChannel {
        private final Path file;
        private final WritableByteChannel real;

        SteppedChannel(Path file, WritableByteChannel real) {
            this.file = file;
            this.real = real;
        }

        @Override
        public int write(ByteBuffer bytes) throws IOException {
            synchronized (SteppedDisk.this) {
                listener.before(Kind.WRITE);
                unsyncedContent.add(file);
                int half = real.write(bytes.slice(bytes.position(), bytes.remaining() / 2));
                bytes.position(bytes.position() + half);
                listener.before(Kind.WRITE);
                return half + real.write(bytes);
            }
        }

        @Override
        public boolean isOpen() {
            return real.isOpen();
        }

        @Override
        public void close() throws IOException {
            synchronized (SteppedDisk.this) {
                real.close();
                listener.before(Kind.CLOSE);
            }
        }
    }
}
