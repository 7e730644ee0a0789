package org.lamina.operations.feed;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lamina.loader.csv.CsvFile;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.store.snapshot.Snapshot;

/** Finds the files of a {@code from: {files: ...}}. As in a shell, a wildcard passes over names that start with a dot. */
final class FileGlob {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");
    private static final int PADDED_DIGITS = 20;

    private FileGlob() {}

    /** The files in name order, with numbers by value. Those below the model's folder are named from there. */
    static List<RowSource> find(String glob, Snapshot snapshot) {
        Path home = requireNonNull(
                snapshot.deployed().file().path().toAbsolutePath().normalize().getParent());
        try {
            return matches(glob, home).stream()
                    .map(file -> Map.entry(sortKey(file.toString()) + '\0' + file, file))
                    .sorted(Map.Entry.comparingByKey())
                    .<RowSource>map(file -> new CsvFile(file.getValue(), name(file.getValue(), home)))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new LaminaException(
                    ErrorCode.INVALID_MODEL, "'" + glob + "' is not a valid glob: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new LaminaException(
                    ErrorCode.SOURCE_FAILED,
                    "Cannot list the files of '" + glob + "': " + IoFailures.reason(e) + ".",
                    e);
        }
    }

    private static List<Path> matches(String glob, Path home) throws IOException {
        Matcher wildcard = WILDCARD.matcher(glob);
        if (!wildcard.find()) {
            Path file = home.resolve(glob).normalize();
            return Files.notExists(file) ? List.of() : List.of(file);
        }
        int split = glob.lastIndexOf('/', wildcard.start()) + 1;
        Path folder = home.resolve(glob.substring(0, split)).normalize();
        return Files.notExists(folder) ? List.of() : walk(folder, glob.substring(split));
    }

    private static List<Path> walk(Path folder, String pattern) throws IOException {
        // Java's "**/" needs at least one folder, and a shell's does not.
        PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + pattern.replace("**/", "{**/,}"));
        int depth = pattern.contains("**")
                ? Integer.MAX_VALUE
                : Splitter.on('/').splitToList(pattern).size();
        boolean wantsHidden = ("/" + pattern).contains("/.");
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(folder, EnumSet.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                Path relative = folder.relativize(file);
                boolean hidden = ("/" + slashed(relative)).contains("/.");
                if (!attributes.isDirectory() && matcher.matches(relative) && (wantsHidden || !hidden)) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                // Such as a sender's temporary file, renamed while the folder was being listed.
                return failure instanceof NoSuchFileException
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, failure);
            }
        });
        return found;
    }

    private static String name(Path file, Path home) {
        return slashed(file.startsWith(home) ? home.relativize(file) : file);
    }

    private static String slashed(Path path) {
        return path.toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    private static String sortKey(String name) {
        return DIGITS.matcher(name).replaceAll(number -> Strings.padStart(number.group(), PADDED_DIGITS, '0'));
    }
}
