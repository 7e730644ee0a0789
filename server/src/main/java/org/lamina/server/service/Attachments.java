package org.lamina.server.service;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.loader.csv.CsvFile;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.slf4j.LoggerFactory;

/** The files that loads are about to read. Uploads wait in the data folder, and go when their run ends. */
final class Attachments implements AutoCloseable {
    /** How long an upload waits for its load. */
    private static final Duration LIFETIME = Duration.ofDays(1);

    /** A file, and what messages call it. */
    record Attachment(Path path, String name, boolean uploaded) {
        RowSource source() {
            return new CsvFile(path, name);
        }
    }

    private final Path folder;
    private final Map<String, Attachment> waiting = new ConcurrentHashMap<>();
    private final Set<Path> inUse = ConcurrentHashMap.newKeySet();

    Attachments(Path dataFolder) {
        this.folder = dataFolder.resolve("uploads");
    }

    String add(Path file) {
        return add(new Attachment(file, file.toString(), false));
    }

    String upload(String name, InputStream content) {
        Path copy = folder.resolve(UUID.randomUUID() + ".csv");
        boolean kept = false;
        try {
            Files.createDirectories(folder);
            Files.copy(content, copy);
            kept = true;
            return add(new Attachment(copy, name, true));
        } catch (IOException e) {
            throw new LaminaException(
                    ErrorCode.STORE_FAILED,
                    "Cannot copy " + name + " to " + folder + ": " + IoFailures.reason(e) + ".",
                    e);
        } finally {
            if (!kept) {
                delete(copy);
            }
        }
    }

    /** Hands a file to one load, which must {@link #release} it. */
    Attachment claim(String id) {
        Attachment file = waiting.remove(id);
        if (file == null) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "There is no upload '" + id
                            + "'. Send each file to /api/uploads first; an upload serves one load.");
        }
        inUse.add(file.path());
        return file;
    }

    void release(Attachment file) {
        inUse.remove(file.path());
        if (file.uploaded()) {
            delete(file.path());
        }
    }

    /** Deletes uploads that no load came for, also those of a process that was killed. */
    void expire(Instant now) throws IOException {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                if (!inUse.contains(file)
                        && Instant.ofEpochMilli(file.toFile().lastModified())
                                .plus(LIFETIME)
                                .isBefore(now)) {
                    waiting.values().removeIf(upload -> upload.path().equals(file));
                    delete(file);
                }
            }
        }
    }

    @Override
    public void close() {
        waiting.values().forEach(this::release);
    }

    private String add(Attachment file) {
        String id = UUID.randomUUID().toString();
        waiting.put(id, file);
        return id;
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            LoggerFactory.getLogger(Attachments.class).warn("Cannot delete {}: {}", file, IoFailures.reason(e));
        }
    }
}
