package org.lamina.operations.backup;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.lamina.engine.scan.Workers;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.run.Run;
import org.lamina.store.Store;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.catalog.FileRow;
import org.lamina.store.file.Content;

/** Compresses a store's files into a backup and out of it again, a piece at a time. */
final class Copies {
    /** The fastest level that codes bytes by their frequency, which is most of what packed columns gain from. */
    private static final int LEVEL = 1;

    private Copies() {}

    /** Works through the files on threads of its own, so that a slow disk takes none from queries. */
    static void forEach(List<FileRow> files, Run run, String stage, Consumer<FileRow> task) {
        double total = files.stream().mapToLong(FileRow::bytes).sum();
        AtomicLong done = new AtomicLong();
        try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors() + 2)) {
            workers.runAll(files.size(), index -> {
                run.cancellation().check();
                task.accept(files.get(index));
                run.progress(stage, 0, (double) done.addAndGet(files.get(index).bytes()) / total);
            });
        }
    }

    static Manifest.Copy pack(Store store, FileEntry file, Path target, String backup) throws IOException {
        CRC32C checksum = new CRC32C();
        Content packed = out -> {
            try (OutputStream zstd = new ZstdOutputStreamNoFinalizer(new CheckedOutputStream(out, checksum), LEVEL)) {
                store.copy(file, zstd);
            }
        };
        packed.writeAndSync(store.disk(), target);
        return new Manifest.Copy(backup, Files.size(target), checksum.getValue());
    }

    static boolean isThere(Path path, Manifest.Copy copy) {
        return path.toFile().length() == copy.bytes();
    }

    /** Throws {@link IOException} only if the output does. By the time that damage is found, it may have had bytes. */
    static void unpack(Path path, Manifest.Copy copy, FileRow file, OutputStream out) throws IOException {
        if (!isThere(path, copy)) {
            throw damaged(path, Files.exists(path) ? "it has been cut or altered" : "it is missing");
        }
        CRC32C checksum = new CRC32C();
        byte[] piece = new byte[Content.PIECE_BYTES];
        long left = file.bytes();
        try (InputStream in = reading(
                path,
                () -> new ZstdInputStreamNoFinalizer(new CheckedInputStream(Files.newInputStream(path), checksum)))) {
            for (int length; left >= 0 && (length = reading(path, () -> in.read(piece))) >= 0; left -= length) {
                out.write(piece, 0, length);
            }
        }
        if (left != 0 || checksum.getValue() != copy.checksum()) {
            throw damaged(path, "it has been altered");
        }
    }

    private interface Read<T> {
        T get() throws IOException;
    }

    private static <T> T reading(Path path, Read<T> read) {
        try {
            return read.get();
        } catch (ZstdIOException e) {
            throw damaged(path, "it has been altered");
        } catch (IOException e) {
            throw new LaminaException(
                    ErrorCode.SOURCE_FAILED,
                    "Cannot read the backup file " + path + ": " + IoFailures.reason(e) + ".",
                    e);
        }
    }

    private static LaminaException damaged(Path path, String why) {
        return new LaminaException(ErrorCode.STORE_DAMAGED, "The backup file " + path + " is damaged: " + why + ".");
    }
}
