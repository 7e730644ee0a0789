package org.lamina.operations.backup;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.lamina.store.CatalogCopy;
import org.lamina.store.catalog.FileRow;
import org.lamina.store.file.Disk;
import org.lamina.store.file.FileFolder;
import org.lamina.store.file.SealedFormat;

/**
 * Describes one backup. It is kept as JSON, so the names of its components, and of theirs, are part of the format.
 *
 * @param copies where each of the catalog's files lies, by its id
 */
record Manifest(String id, String model, long snapshot, CatalogCopy catalog, Map<String, Copy> copies) {
    private static final SealedFormat FORMAT = new SealedFormat("backup", 1);
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

    /**
     * A compressed file.
     *
     * @param backup the one in whose folder it lies
     * @param checksum the CRC-32C of its bytes
     */
    record Copy(String backup, long bytes, long checksum) {}

    static Manifest read(Path file, String expectedId) {
        FORMAT.verify(file);
        Manifest manifest;
        try (InputStream in = FORMAT.open(file)) {
            manifest = JSON.readValue(in, Manifest.class);
        } catch (JsonProcessingException e) {
            throw FORMAT.damaged(file, "it describes no backup");
        } catch (IOException e) {
            throw FORMAT.unreadable(file, e);
        }
        if (!expectedId.equals(manifest.id)) {
            throw FORMAT.damaged(file, "it belongs to backup " + manifest.id);
        }
        for (FileRow entry : manifest.catalog.files()) {
            Copy copy = manifest.copies.get(entry.id());
            if (!FileFolder.isContentId(entry.id()) || copy == null || !BackupFolder.isId(copy.backup())) {
                throw FORMAT.damaged(file, "its entry '" + entry.id() + "' names no file of a backup");
            }
        }
        return manifest;
    }

    void write(Disk disk, Path file) throws IOException {
        FORMAT.write(disk, file, out -> JSON.writeValue(out, this));
    }

    Copy copyOf(FileRow file) {
        return requireNonNull(copies.get(file.id()));
    }

    /** The copies that it made itself. */
    List<Copy> own() {
        return copies.values().stream().filter(copy -> copy.backup().equals(id)).toList();
    }

    String kind() {
        return own().size() == copies.size() ? "full" : "incremental";
    }
}
