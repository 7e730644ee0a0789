package org.lamina.store.lock;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Tells every process the oldest snapshot that this one is reading. It goes into a small file, not the catalog, so a
 * query never waits for a commit.
 */
public final class Pins implements AutoCloseable {
    private static final long NONE = Long.MAX_VALUE;

    private final Owner owner;
    /** Not a channel, which would close when a reader is interrupted. */
    private final RandomAccessFile file;

    private final NavigableMap<Long, Integer> readers = new TreeMap<>();
    private long published = -1;
    private boolean closed;

    public Pins(Owner owner) throws IOException {
        this.owner = owner;
        this.file = new RandomAccessFile(owner.pinFile(owner.name()).toFile(), "rw");
        publish();
    }

    public synchronized void add(long snapshot) {
        readers.merge(snapshot, 1, Integer::sum);
        publish();
    }

    public synchronized void remove(long snapshot) {
        readers.computeIfPresent(snapshot, (_, count) -> count == 1 ? null : count - 1);
        publish();
    }

    /** The oldest snapshot that any live process has pinned, or the greatest long. */
    public long oldestAnywhere() {
        return owner.survivors().stream().mapToLong(this::pinOf).min().orElse(NONE);
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            file.close();
        } catch (IOException e) {
            throw owner.failed(e);
        }
    }

    private long pinOf(String other) {
        try {
            ByteBuffer pin = ByteBuffer.wrap(Files.readAllBytes(owner.pinFile(other)));
            // The number stands twice, so that a read in the middle of a write shows, and keeps everything.
            return pin.limit() == 2 * Long.BYTES && pin.getLong(0) == pin.getLong(Long.BYTES) ? pin.getLong(0) : 0;
        } catch (NoSuchFileException openingOrClosing) {
            return NONE;
        } catch (IOException e) {
            throw owner.failed(e);
        }
    }

    private void publish() {
        long oldest = readers.isEmpty() ? NONE : readers.firstKey();
        if (oldest != published && !closed) {
            try {
                file.seek(0);
                file.write(ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(oldest)
                        .putLong(oldest)
                        .array());
                published = oldest;
            } catch (IOException e) {
                throw owner.failed(e);
            }
        }
    }
}
