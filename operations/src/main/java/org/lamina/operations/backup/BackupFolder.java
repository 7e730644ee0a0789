package org.lamina.operations.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.store.catalog.FileRow;
import org.lamina.store.file.Disk;

/**
 * A folder with a subfolder for each backup. That has another name until all of it is on the disk, and it outlives its
 * manifest for as long as later backups need its files.
 */
record BackupFolder(Path path) {
    static final String MANIFEST = "manifest";
    static final String COPY_SUFFIX = ".zst";

    private static final String UNFINISHED_SUFFIX = ".unfinished";
    private static final Pattern ID = Pattern.compile("[0-9]{8}T[0-9]{6}Z");
    private static final DateTimeFormatter ID_FORMAT =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssX", Locale.ROOT).withZone(ZoneOffset.UTC);

    static boolean isId(String text) {
        try {
            return ID.matcher(text).matches() && ID_FORMAT.format(timeOf(text)).equals(text);
        } catch (DateTimeException noSuchTime) {
            return false;
        }
    }

    static Instant timeOf(String id) {
        return ID_FORMAT.parse(id, Instant::from);
    }

    /** The backups, oldest first. The latest is never pruned, so if its manifest is gone, it is listed and fails. */
    List<String> ids() {
        List<String> all = subfolders();
        return all.stream()
                .filter(id -> id.equals(all.getLast()) || Files.exists(manifestFile(id)))
                .toList();
    }

    /** As {@link #ids}, where there have to be some. */
    List<String> requireIds() {
        List<String> ids = ids();
        if (ids.isEmpty()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "There is no finished backup in " + path + "."
                            + (Files.exists(path.resolve(MANIFEST))
                                    ? " It is a backup itself: name the folder that holds it."
                                    : ""));
        }
        return ids;
    }

    String requireId(String id) {
        List<String> ids = requireIds();
        if (!ids.contains(id)) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "There is no backup '" + id + "' in " + path + ". The latest is " + ids.getLast()
                            + "; to see all, run: lamina backups DIR");
        }
        return id;
    }

    /** With those of pruned backups. */
    List<String> subfolders() {
        return names().stream().filter(BackupFolder::isId).toList();
    }

    List<Path> unfinished() {
        return names().stream()
                .filter(name -> name.endsWith(UNFINISHED_SUFFIX)
                        && isId(name.substring(0, name.length() - UNFINISHED_SUFFIX.length())))
                .map(path::resolve)
                .toList();
    }

    /** It sorts last even if the clock has been put back. */
    String newId(Instant now) {
        Stream<Instant> afterLast = subfolders().stream().map(id -> timeOf(id).plusSeconds(1));
        return ID_FORMAT.format(afterLast.reduce(now, (one, other) -> one.isAfter(other) ? one : other));
    }

    Path unfinished(String id) {
        return path.resolve(id + UNFINISHED_SUFFIX);
    }

    Path manifestFile(String id) {
        return path.resolve(id).resolve(MANIFEST);
    }

    Manifest manifest(String id) {
        return Manifest.read(manifestFile(id), id);
    }

    Path file(FileRow file, Manifest.Copy copy) {
        return path.resolve(copy.backup()).resolve(file.id() + COPY_SUFFIX);
    }

    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    static void delete(Path subfolder, Disk disk) throws IOException {
        if (Files.exists(subfolder)) {
            for (Path file : list(subfolder)) {
                disk.delete(file);
            }
            disk.delete(subfolder);
        }
    }

    private List<String> names() {
        try {
            return list(path).stream()
                    .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                    .map(entry -> entry.getFileName().toString())
                    .toList();
        } catch (NoSuchFileException e) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "There is no folder " + path + ".", e);
        } catch (IOException e) {
            throw IoFailures.cannot("list " + path, e);
        }
    }
}
