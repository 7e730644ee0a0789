package org.lamina.benchmarks.peer;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.lamina.store.file.Disk;

/** Whole-folder chores. */
public final class Folders {
    private Folders() {}

    /** Creates a folder, or empties it. */
    public static Path fresh(Path folder) throws IOException {
        MoreFiles.deleteDirectoryContents(Files.createDirectories(folder), RecursiveDeleteOption.ALLOW_INSECURE);
        return folder;
    }

    public static long size(Path folder) throws IOException {
        long bytes = 0;
        for (Path file : files(folder)) {
            bytes += Files.size(file);
        }
        return bytes;
    }

    /** The copies are synced, so that writing them out does not slow a sync that is being timed. */
    public static void copy(Path from, Path to) throws IOException {
        for (Path file : files(from)) {
            Path copy = to.resolve(from.relativize(file));
            MoreFiles.createParentDirectories(copy);
            Disk.REAL.sync(Files.copy(file, copy));
        }
    }

    public static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> entries = Files.walk(folder)) {
            return entries.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
