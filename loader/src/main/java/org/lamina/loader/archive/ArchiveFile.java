package org.lamina.loader.archive;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.lamina.loader.intake.StoredSource;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.file.SealedFormat;
import org.roaringbitmap.RoaringBitmap;

/** An archive whose seal has been checked. No name in it is ever used as a path. */
public record ArchiveFile(Path path, String seal, ArchiveHeader header) {
    public static final String SUFFIX = ".lamina";

    static final SealedFormat FORMAT = new SealedFormat("archive", 1);

    public static ArchiveFile open(Path path) {
        String seal = FORMAT.verify(path);
        try (DataInputStream in = new DataInputStream(FORMAT.open(path))) {
            return new ArchiveFile(path, seal, ArchiveHeader.read(in));
        } catch (IOException e) {
            throw FORMAT.unreadable(path, e);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw FORMAT.damaged(path, "its header makes no sense");
        }
    }

    /** Refuses any file but the one that a month went to, or a copy of it. */
    public ArchiveFile requireToBe(ArchivedMonth expected) {
        if (!seal.equals(expected.seal())) {
            throw new LaminaException(
                    ErrorCode.BAD_INPUT,
                    path + " is not the archive that this store wrote for " + expected.month()
                            + ". That one was called "
                            + Path.of(expected.path()).getFileName() + ".");
        }
        return this;
    }

    /** A section's rows as a source. Positions count its rows from 1. */
    public RowSource rows(int section, RoaringBitmap leftOut, LongUnaryOperator batchNumber) {
        ArchiveHeader.Section about = header.sections().get(section);
        return new StoredSource(
                path + ", table " + about.table(), about.columns(), about.rows(), leftOut, batchNumber, reader -> {
                    try (Blocks blocks = new Blocks()) {
                        for (int passed = 0; passed < section; passed++) {
                            blocks.forEachOfSection(_ -> {});
                        }
                        blocks.forEachOfSection(reader::accept);
                    } catch (IOException e) {
                        throw FORMAT.unreadable(path, e);
                    }
                });
    }

    /** Reads the blocks in the file's order. */
    final class Blocks implements AutoCloseable {
        private final DataInputStream in = new DataInputStream(FORMAT.open(path));
        private final Iterator<ArchiveHeader.Section> sections =
                header.sections().iterator();

        Blocks() throws IOException {
            // The same name may hold another file by now.
            if (!ArchiveHeader.read(in).equals(header)) {
                in.close();
                throw FORMAT.damaged(path, "it changed while it was being read");
            }
        }

        void forEachOfSection(Consumer<ValueBlock> reader) throws IOException {
            ArchiveHeader.Section section = sections.next();
            for (long left = section.rows(); left > 0; ) {
                ValueBlock block = ValueBlock.read(in, section.columns().size());
                left -= block.count();
                reader.accept(block);
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
