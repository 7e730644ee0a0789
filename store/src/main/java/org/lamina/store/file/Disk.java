package org.lamina.store.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Every step by which a store changes, so that tests can fail each in turn. */
public interface Disk {
    /** The real file system. */
    Disk REAL = new Disk() {};

    default WritableByteChannel create(Path file) throws IOException {
        return FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    default void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    /** Makes the names of new files durable. */
    default void syncFolder(Path folder) throws IOException {
        // Windows can neither open a folder nor needs to.
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    /** Creates a folder, for its owner's eyes alone, unless it is there. */
    default void createPrivateFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        Path existing = requireNonNull(folder.toAbsolutePath().getParent());
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        Files.createDirectories(folder);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
        for (Path made = folder.toAbsolutePath(); !made.equals(existing); ) {
            made = requireNonNull(made.getParent());
            syncFolder(made);
        }
    }

    /** Gives a synced file or folder its final name, at once and durably. */
    default void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        syncFolder(requireNonNull(to.toAbsolutePath().getParent()));
    }

    default void delete(Path file) throws IOException {
        Files.deleteIfExists(file);
    }

    /** Runs the catalog transaction that publishes a snapshot. */
    default void commit(Runnable publish) throws IOException {
        publish.run();
    }
}
