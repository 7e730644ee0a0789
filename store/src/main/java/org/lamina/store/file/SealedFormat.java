package org.lamina.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;

/**
 * A file that leaves the store: a line that names its kind and version, its content as one zstd frame, and the SHA-256 of
 * both. Nothing is read from it until that matches.
 *
 * @param kind such as "archive"
 */
public record SealedFormat(String kind, int version) {
    private static final int SEAL_BYTES = 32;
    private static final int LONGEST_FIRST_LINE = 64;

    /** Writes and syncs a new file, and returns its seal. */
    public String write(Disk disk, Path file, Content content) throws IOException {
        AtomicReference<String> seal = new AtomicReference<>("");
        Content sealed = out -> {
            HashingOutputStream hashed = new HashingOutputStream(Hashing.sha256(), out);
            hashed.write((prefix() + version + "\n").getBytes(UTF_8));
            try (OutputStream packed =
                    new BufferedOutputStream(new ZstdOutputStreamNoFinalizer(leftOpen(hashed)), Content.PIECE_BYTES)) {
                content.writeTo(packed);
            }
            HashCode hash = hashed.hash();
            out.write(hash.asBytes());
            seal.set(hash.toString());
        };
        sealed.writeAndSync(disk, file);
        return requireNonNull(seal.get());
    }

    /** Reads all of a file, and returns its seal if it is whole, of this kind and not too new. */
    public String verify(Path file) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file), Content.PIECE_BYTES)) {
            long size = Files.size(file);
            in.mark(LONGEST_FIRST_LINE);
            readFirstLine(file, in);
            in.reset();
            HashingInputStream hashed =
                    new HashingInputStream(Hashing.sha256(), ByteStreams.limit(in, Math.max(0, size - SEAL_BYTES)));
            ByteStreams.exhaust(hashed);
            HashCode hash = hashed.hash();
            if (!Arrays.equals(hash.asBytes(), in.readNBytes(SEAL_BYTES))) {
                throw damaged(file, "it has been cut or altered");
            }
            return hash.toString();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** The content of a file that has been verified. */
    public InputStream open(Path file) throws IOException {
        long size = Files.size(file);
        InputStream in = ByteStreams.limit(Files.newInputStream(file), size - SEAL_BYTES);
        try {
            readFirstLine(file, in);
            return new BufferedInputStream(new ZstdInputStreamNoFinalizer(in), Content.PIECE_BYTES);
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    public LaminaException damaged(Path file, String why) {
        return new LaminaException(
                ErrorCode.STORE_DAMAGED, "The " + kind + " file " + file + " is damaged: " + why + ".");
    }

    public LaminaException unreadable(Path file, IOException cause) {
        return new LaminaException(
                ErrorCode.SOURCE_FAILED,
                "Cannot read the " + kind + " file " + file + ": " + IoFailures.reason(cause) + ".",
                cause);
    }

    private void readFirstLine(Path file, InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        int next = in.read();
        for (; next >= 0 && next != '\n' && line.length() < LONGEST_FIRST_LINE - 1; next = in.read()) {
            line.append((char) next);
        }
        Matcher first = Pattern.compile(prefix() + "([0-9]{1,9})").matcher(line);
        if (next < 0 && (first.matches() || prefix().startsWith(line.toString()))) {
            throw damaged(file, "it has been cut");
        }
        if (next != '\n' || !first.matches()) {
            throw new LaminaException(ErrorCode.STORE_DAMAGED, file + " is not a Lamina " + kind + " file.");
        }
        if (Integer.parseInt(first.group(1)) > version) {
            throw new LaminaException(
                    ErrorCode.STORE_TOO_NEW,
                    file + " has format " + first.group(1) + ", and this Lamina reads up to " + version
                            + ". Use a later Lamina.");
        }
    }

    private String prefix() {
        return "Lamina " + kind + " ";
    }

    private static OutputStream leftOpen(OutputStream target) {
        return new FilterOutputStream(target) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                target.write(bytes, offset, length);
            }

            @Override
            public void close() {}
        };
    }
}
