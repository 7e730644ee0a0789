package org.lamina.loader.rows;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.file.Frame;
import org.lamina.store.file.NumberColumn;

/** Keeps rows until their work ends: on the heap while they are few, then packed in a scratch file. Safe for threads. */
public final class Spool implements AutoCloseable {
    private final Path folder;
    private final AtomicLong heapValuesLeft;
    private final AtomicLong fileEnd = new AtomicLong();
    private @Nullable FileChannel file;

    Spool(Path folder, long heapValues) {
        this.folder = folder;
        this.heapValuesLeft = new AtomicLong(heapValues);
    }

    /** A copy of the rows that stays readable until the spool is closed. */
    public Rows keep(Rows rows) {
        if (heapValuesLeft.addAndGet(-(long) rows.count() * rows.width()) >= 0) {
            long[][] columns = new long[rows.width()][];
            Arrays.setAll(columns, rows::readAll);
            return new ArrayRows(columns, rows.count());
        }
        try {
            return spill(rows);
        } catch (IOException e) {
            throw new LaminaException(
                    ErrorCode.STORE_FAILED, "Cannot write a scratch file in " + folder + ": " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        try (FileChannel channel = file) {
            if (channel != null) {
                channel.truncate(0);
            }
        } catch (IOException e) {
            // Where a mapped file cannot be cut, its space comes back when the garbage collector unmaps it.
        }
    }

    private Rows spill(Rows rows) throws IOException {
        FileChannel channel = file();
        // Room for the widest packing. What stays unwritten is a hole, which takes no space.
        long start = fileEnd.getAndAdd((long) rows.count() * rows.width() * Long.BYTES);
        long[] values = new long[rows.count()];
        Frame[] frames = new Frame[rows.width()];
        int[] offsets = new int[rows.width() + 1];
        for (int column = 0; column < frames.length; column++) {
            rows.read(column, 0, values.length, values);
            frames[column] = Frame.of(values, values.length);
            ByteBuffer packed = frames[column].pack(values, values.length);
            offsets[column + 1] = offsets[column] + packed.remaining();
            while (packed.hasRemaining()) {
                channel.write(packed, start + offsets[column] + packed.position());
            }
        }
        ByteBuffer mapped = channel.map(FileChannel.MapMode.READ_ONLY, start, offsets[frames.length]);
        return new PackedRows(rows.count(), frames.length, column -> {
            ByteBuffer bytes = mapped.slice(offsets[column], offsets[column + 1] - offsets[column]);
            return new NumberColumn(bytes.order(ByteOrder.LITTLE_ENDIAN), frames[column]);
        });
    }

    private synchronized FileChannel file() throws IOException {
        if (file == null) {
            // The system removes such a file even when the process is killed.
            file = FileChannel.open(
                    folder.resolve("scratch-" + UUID.randomUUID()),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.SPARSE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return file;
    }
}
