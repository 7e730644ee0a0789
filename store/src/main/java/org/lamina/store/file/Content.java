package org.lamina.store.file;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;

/** The bytes of a file that is yet to be written. */
@FunctionalInterface
public interface Content {
    /** A write of this size goes to the file without being copied first. */
    int PIECE_BYTES = 128 * 1024;

    /** It may close the stream. */
    void writeTo(OutputStream out) throws IOException;

    default void writeAndSync(Disk disk, Path file) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Channels.newOutputStream(disk.create(file)), PIECE_BYTES)) {
            writeTo(out);
        }
        disk.sync(file);
    }
}
