package org.lamina.loader.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;

/** A file to load, as it was when first looked at. */
final class InputFile {
    private static final int PIECE_BYTES = 256 << 10;
    private static final int PIECES_PER_TASK = 64;
    /** A change within the same tick of a file system's clock leaves the times as they were. The coarsest tick is two seconds. */
    private static final Duration CLOCK_TICK = Duration.ofSeconds(3);

    private final Path path;
    private final String name;
    private final Map<String, Object> attributes;
    private final Instant seen = Instant.now();

    InputFile(Path path, String name) {
        this.path = path;
        this.name = name;
        this.attributes = readAttributes();
        if (!Files.isRegularFile(path)) {
            throw new LaminaException(ErrorCode.SOURCE_FAILED, "Cannot read " + name + ": it is not a regular file.");
        }
    }

    long size() {
        return (Long) requireNonNull(attributes.get("size"));
    }

    FileChannel open() throws IOException {
        return FileChannel.open(path);
    }

    /** Only where the system keeps a time of change that programs cannot set back. */
    Optional<String> stamp() {
        return attributes.get("ctime") instanceof FileTime changed
                        && changed.toInstant().plus(CLOCK_TICK).isBefore(seen)
                ? Optional.of(size() + "/" + attributes.get("ino") + "/" + changed)
                : Optional.empty();
    }

    Optional<String> birthmark() {
        return Optional.ofNullable(attributes.get("ino"))
                .map(inode -> inode + "/" + attributes.get("lastModifiedTime"));
    }

    /** Two fast hashes of each piece, under one strong hash, which alone would take as long as parsing. */
    String fingerprint() {
        long taskBytes = (long) PIECE_BYTES * PIECES_PER_TASK;
        Hasher whole = Hashing.sha256().newHasher().putLong(size());
        try (FileChannel file = open()) {
            LongStream.range(0, (size() + taskBytes - 1) / taskBytes)
                    .parallel()
                    .mapToObj(task -> hashPieces(file, task * taskBytes, Math.min(size(), (task + 1) * taskBytes)))
                    .forEachOrdered(whole::putBytes);
        } catch (IOException e) {
            throw unreadable(e);
        }
        requireUnchanged();
        return whole.hash().toString();
    }

    boolean isUnchanged() {
        return attributes.equals(readAttributes());
    }

    void requireUnchanged() {
        if (!isUnchanged()) {
            throw new LaminaException(
                    ErrorCode.SOURCE_FAILED,
                    name + " changed while it was being read. Load it again when it is complete.");
        }
    }

    /** The line, counted from 1, that holds a byte. */
    long lineAt(long position) {
        long line = 1;
        byte previous = 0;
        Chunk chunk = new Chunk();
        try (FileChannel file = open()) {
            for (long from = 0; from < position; from += PIECE_BYTES) {
                chunk.read(file, from, (int) Math.min(PIECE_BYTES, position - from));
                for (int at = 0; at < chunk.length(); at++) {
                    byte current = chunk.bytes()[at];
                    line += current == '\r' || (current == '\n' && previous != '\r') ? 1 : 0;
                    previous = current;
                }
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return line;
    }

    LaminaException unreadable(IOException cause) {
        return new LaminaException(
                ErrorCode.SOURCE_FAILED, "Cannot read " + name + ": " + IoFailures.reason(cause) + ".", cause);
    }

    private ByteBuffer hashPieces(FileChannel file, long from, long to) {
        ByteBuffer hashes = ByteBuffer.allocate(PIECES_PER_TASK * 2 * Long.BYTES);
        Chunk piece = new Chunk();
        for (long at = from; at < to; at += PIECE_BYTES) {
            try {
                piece.read(file, at, (int) Math.min(PIECE_BYTES, to - at));
            } catch (IOException e) {
                throw unreadable(e);
            }
            CRC32C checksum = new CRC32C();
            checksum.update(piece.bytes(), 0, piece.length());
            hashes.putLong(checksum.getValue());
            hashes.putLong(Hashing.farmHashFingerprint64()
                    .hashBytes(piece.bytes(), 0, piece.length())
                    .asLong());
        }
        return hashes.flip();
    }

    private Map<String, Object> readAttributes() {
        boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
        try {
            return Files.readAttributes(path, unix ? "unix:size,ctime,ino,lastModifiedTime" : "size,lastModifiedTime");
        } catch (IOException e) {
            throw unreadable(e);
        }
    }
}
