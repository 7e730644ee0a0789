package org.lamina.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.lamina.store.file.ArrowMessages.IntegerField;

/** Collects packed columns and attachments, then writes them as one file. */
public final class ColumnFileWriter {
    private static final int WRITE_BUFFER_BYTES = 64 * 1024;

    private record PackedColumn(Frame frame, ByteBuffer bytes) {}

    private final int rows;
    private final Map<String, PackedColumn> columns = new LinkedHashMap<>();
    private final Map<String, ByteBuffer> attachments = new LinkedHashMap<>();
    private final CRC32C checksum = new CRC32C();
    private int written;

    public ColumnFileWriter(int rows) {
        this.rows = rows;
    }

    public int rows() {
        return rows;
    }

    /** Packs the first {@link #rows} values; the array may be reused afterwards. */
    public void addColumn(String name, long[] values) {
        Frame frame = Frame.of(values, rows);
        columns.put(name, new PackedColumn(frame, frame.pack(values, rows)));
    }

    /** Adds bytes that do not have one value per row, such as an index. They have to be in a heap buffer. */
    public void attach(String name, ByteBuffer bytes) {
        attachments.put(name, bytes);
    }

    /** Returns the file's length. */
    int writeTo(WritableByteChannel channel, String id) throws IOException {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), WRITE_BUFFER_BYTES);
        List<IntegerField> bare = new ArrayList<>();
        columns.forEach(
                (name, column) -> bare.add(new IntegerField(name, column.frame().width(), Map.of())));
        writeAligned(out, UTF_8.encode(FileFormat.MAGIC));
        writeAligned(out, ArrowMessages.schema(bare));
        Extent batch = writeAligned(out, ArrowMessages.batch(bare, rows));

        List<IntegerField> described = new ArrayList<>();
        for (Map.Entry<String, PackedColumn> column : columns.entrySet()) {
            described.add(describe(
                    column.getKey(),
                    column.getValue().frame(),
                    writeAligned(out, column.getValue().bytes())));
        }
        writeAligned(out, ArrowMessages.end());

        Map<String, String> metadata = new HashMap<>(Map.of(
                FileFormat.VERSION_KEY, Integer.toString(FileFormat.VERSION),
                FileFormat.ID_KEY, id,
                FileFormat.ROWS_KEY, Integer.toString(rows)));
        for (Map.Entry<String, ByteBuffer> attachment : attachments.entrySet()) {
            metadata.put(
                    FileFormat.ATTACHMENT_PREFIX + attachment.getKey(),
                    writeAligned(out, attachment.getValue()).format());
        }

        metadata.put(FileFormat.BODY_KEY, new Extent(0, written, (int) checksum.getValue()).format());
        ByteBuffer footer = ArrowMessages.footer(described, rows, metadata, batch.offset(), batch.length());
        writeAligned(out, littleEndian(Extent.checksum(footer)));
        write(out, footer);
        write(out, littleEndian(footer.remaining()));
        write(out, UTF_8.encode(FileFormat.MAGIC));
        out.flush();
        return written;
    }

    private static IntegerField describe(String name, Frame frame, Extent extent) {
        return new IntegerField(
                name,
                frame.width(),
                Map.of(
                        FileFormat.ENCODING_KEY, FileFormat.FRAME_ENCODING,
                        FileFormat.MIN_KEY, Long.toString(frame.min()),
                        FileFormat.MAX_KEY, Long.toString(frame.max()),
                        FileFormat.NULLS_KEY, Boolean.toString(frame.hasNull()),
                        FileFormat.EXTENT_KEY, extent.format()));
    }

    private Extent writeAligned(OutputStream out, ByteBuffer bytes) throws IOException {
        Extent extent = new Extent(written, bytes.remaining(), Extent.checksum(bytes));
        write(out, bytes);
        write(out, ByteBuffer.allocate((int) (ArrowMessages.padded(written) - written)));
        return extent;
    }

    private void write(OutputStream out, ByteBuffer bytes) throws IOException {
        // In pieces, because a channel copies each write into a direct buffer of that size and keeps it.
        for (int done = 0; done < bytes.remaining(); done += WRITE_BUFFER_BYTES) {
            out.write(
                    bytes.array(),
                    bytes.arrayOffset() + bytes.position() + done,
                    Math.min(WRITE_BUFFER_BYTES, bytes.remaining() - done));
        }
        checksum.update(bytes.duplicate());
        written = Math.addExact(written, bytes.remaining());
    }

    private static ByteBuffer littleEndian(int value) {
        return ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt(0, value);
    }
}
