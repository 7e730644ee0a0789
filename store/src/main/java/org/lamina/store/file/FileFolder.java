package org.lamina.store.file;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/**
 * The folder of a store's immutable files. A file's id starts with the name of the process that wrote it, which tells
 * a file that is about to be committed from one that a crash left behind. A restored file's id ends with the id that it
 * was first written under, which its content holds.
 */
public final class FileFolder {
    private static final String SUFFIX = ".arrow";
    private static final char COPY_OF = '~';
    private static final Pattern CONTENT_ID = Pattern.compile("[0-9][0-9a-z.]{1,80}-[0-9]{1,19}");

    private final Path folder;
    private final Disk disk;
    private final String writer;
    private final AtomicLong sequence = new AtomicLong();

    public FileFolder(Path folder, Disk disk, String writer) {
        this.folder = folder;
        this.disk = disk;
        this.writer = writer;
    }

    public static String writerOf(String id) {
        return id.substring(0, Math.max(0, id.indexOf('-')));
    }

    /** The same for all copies of a file. */
    public static String contentOf(String id) {
        return id.substring(id.indexOf(COPY_OF) + 1);
    }

    /** Whether a text from outside is the id of some content, and so is safe in a path. */
    public static boolean isContentId(String text) {
        return CONTENT_ID.matcher(text).matches();
    }

    public String newIdForCopy(String contentId) {
        checkArgument(isContentId(contentId), "'%s' is not a file's id", contentId);
        return newId() + COPY_OF + contentId;
    }

    public String newId() {
        return writer + "-" + sequence.incrementAndGet();
    }

    public Path path(String id) {
        return folder.resolve(id + SUFFIX);
    }

    public ColumnFile open(String id) {
        return ColumnFile.open(path(id), contentOf(id));
    }

    /** Writes without syncing, and returns the file's length. */
    public int write(String id, ColumnFileWriter content) {
        try (WritableByteChannel channel = disk.create(path(id))) {
            return content.writeTo(channel, id);
        } catch (IOException e) {
            throw failed("write " + path(id), e);
        }
    }

    /** Writes a copy of a file and syncs it, which costs less beside other copies than at the commit. */
    public void writeCopy(String id, Content content) {
        try {
            content.writeAndSync(disk, path(id));
        } catch (IOException e) {
            throw failed("write " + path(id), e);
        }
        open(id);
    }

    public void sync(Collection<String> ids) {
        try {
            for (String id : ids) {
                disk.sync(path(id));
            }
            if (!ids.isEmpty()) {
                disk.syncFolder(folder);
            }
        } catch (IOException e) {
            throw failed("sync files in " + folder, e);
        }
    }

    /** Returns false if the file has to stay for now, as a mapped one does on Windows. A later clean-up tries again. */
    public boolean tryDelete(String id) {
        try {
            disk.delete(path(id));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    public List<String> list() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(SUFFIX))
                    .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                    .toList();
        } catch (IOException e) {
            throw failed("list " + folder, e);
        }
    }

    private static LaminaException failed(String action, IOException cause) {
        return new LaminaException(ErrorCode.STORE_FAILED, "Cannot " + action + ": " + cause.getMessage(), cause);
    }
}
