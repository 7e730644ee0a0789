package org.lamina.operations.feed;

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
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;

/** Finds the files of a {@code from: {files: ...}}. As in a shell, a wildcard passes over names that start with a dot. */
final class FileGlob {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");
    private static final int PADDED_DIGITS = 20;

    private final String glob;
    private final Path home;
    private final Path folder;
    private final String pattern;

    /** Relative globs start from the home. */
    FileGlob(String glob, Path home) {
        Matcher wildcard = WILDCARD.matcher(glob);
        int split = glob.lastIndexOf('/', wildcard.find() ? wildcard.start() : glob.length()) + 1;
        this.glob = glob;
        this.home = home;
        this.folder = home.resolve(glob.substring(0, split)).normalize();
        this.pattern = glob.substring(split);
    }

    /** The part of the glob that has no wildcard. */
    Path folder() {
        return folder;
    }

    /** The files in name order, with numbers by value. */
    List<Path> find() {
        return findIn(folder);
    }

    /** As {@link #find}, in another folder of the same layout. */
    List<Path> findIn(Path start) {
        try {
            return matches(start).stream()
                    .map(file -> Map.entry(sortKey(file.toString()) + '\0' + file, file))
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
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

    /** A file below the model's folder is named from there. */
    String name(Path file) {
        return slashed(file.startsWith(home) ? home.relativize(file) : file);
    }

    private List<Path> matches(Path start) throws IOException {
        if (!WILDCARD.matcher(pattern).find()) {
            Path file = start.resolve(pattern).normalize();
            return Files.notExists(file) ? List.of() : List.of(file);
        }
        return Files.notExists(start) ? List.of() : walk(start, pattern);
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

    private static String slashed(Path path) {
        return path.toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    private static String sortKey(String name) {
        return DIGITS.matcher(name).replaceAll(number -> Strings.padStart(number.group(), PADDED_DIGITS, '0'));
    }
}
