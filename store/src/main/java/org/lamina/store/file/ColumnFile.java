package org.lamina.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.zip.CRC32C;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Schema;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;

/** An open file. Each column and attachment is checked against its checksum when it is first used. */
public final class ColumnFile {
    /** Smaller files are read, because a process may have only so many mappings. */
    private static final int MAP_FROM_BYTES = 32 * 1024;

    private static final int TRAILER_BYTES = Integer.BYTES + FileFormat.MAGIC.length();

    private record ColumnInfo(Frame frame, Extent extent) {}

    private final Path path;
    private final ByteBuffer bytes;
    private final int rows;
    private final Map<String, String> metadata;
    private final Map<String, ColumnInfo> columns = new LinkedHashMap<>();
    private final Map<String, NumberColumn> checkedColumns = new ConcurrentHashMap<>();
    private final Map<String, ByteBuffer> checkedAttachments = new ConcurrentHashMap<>();

    private ColumnFile(Path path, String id, ByteBuffer bytes) {
        this.path = path;
        this.bytes = bytes;
        Schema schema = Footer.getRootAsFooter(footer()).schema();
        metadata = pairs(schema.customMetadataLength(), schema::customMetadata);
        int version = Integer.parseInt(required(metadata, FileFormat.VERSION_KEY));
        if (version > FileFormat.VERSION) {
            throw new LaminaException(
                    ErrorCode.STORE_TOO_NEW,
                    path + " has format " + version + ", and this Lamina reads up to " + FileFormat.VERSION
                            + ". Use a later Lamina.");
        }
        if (!id.equals(required(metadata, FileFormat.ID_KEY))) {
            throw damaged("it holds another file's content");
        }
        rows = Integer.parseInt(required(metadata, FileFormat.ROWS_KEY));
        for (int i = 0; i < schema.fieldsLength(); i++) {
            Field field = schema.fields(i);
            Map<String, String> about = pairs(field.customMetadataLength(), field::customMetadata);
            Frame frame = new Frame(
                    Long.parseLong(required(about, FileFormat.MIN_KEY)),
                    Long.parseLong(required(about, FileFormat.MAX_KEY)),
                    Boolean.parseBoolean(required(about, FileFormat.NULLS_KEY)));
            columns.put(field.name(), new ColumnInfo(frame, Extent.parse(required(about, FileFormat.EXTENT_KEY))));
        }
    }

    static ColumnFile open(Path path, String id) {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            long size = channel.size();
            if (size > Integer.MAX_VALUE) {
                throw damaged(path, "it is too long");
            }
            if (size >= MAP_FROM_BYTES) {
                return new ColumnFile(path, id, channel.map(FileChannel.MapMode.READ_ONLY, 0, size));
            }
            // Direct and read-only like a mapping, so that the scan loops meet one class of buffer.
            ByteBuffer small = ByteBuffer.allocateDirect((int) size);
            while (small.hasRemaining() && channel.read(small) >= 0) {}
            return new ColumnFile(path, id, small.flip().asReadOnlyBuffer());
        } catch (NoSuchFileException e) {
            throw damaged(path, "it is missing");
        } catch (IOException e) {
            throw new LaminaException(
                    ErrorCode.STORE_FAILED, "Cannot read " + path + ": " + IoFailures.reason(e) + ".", e);
        }
    }

    public int rows() {
        return rows;
    }

    public boolean hasColumn(String name) {
        return columns.containsKey(name);
    }

    /** A column's range, without touching its values. */
    public Frame frame(String name) {
        return required(columns, name).frame();
    }

    public NumberColumn column(String name) {
        return checkedColumns.computeIfAbsent(
                name, _ -> new NumberColumn(checked(required(columns, name).extent(), "column " + name), frame(name)));
    }

    /** A little-endian buffer that other threads share: read it by index only. */
    public Optional<ByteBuffer> attachment(String name) {
        ByteBuffer known = checkedAttachments.get(name);
        if (known != null) {
            return Optional.of(known);
        }
        return Optional.ofNullable(metadata.get(FileFormat.ATTACHMENT_PREFIX + name))
                .map(extent -> checkedAttachments.computeIfAbsent(name, _ -> checked(Extent.parse(extent), name)));
    }

    /** Checks every byte afresh, including those that only other readers of Arrow files use. */
    public void verify() {
        Extent body = Extent.parse(required(metadata, FileFormat.BODY_KEY));
        checked(body, "content");
        if (slice(body.length() + Integer.BYTES, Integer.BYTES).getInt() != 0) {
            throw damaged("the padding before its footer is altered");
        }
    }

    /** As {@link #verify}, while writing the bytes out. They are read, not mapped, so that they take no memory. */
    public void copyTo(OutputStream out) throws IOException {
        Extent body = Extent.parse(required(metadata, FileFormat.BODY_KEY));
        CRC32C checksum = new CRC32C();
        byte[] piece = new byte[Math.min(bytes.limit(), Content.PIECE_BYTES)];
        try (InputStream in = Files.newInputStream(path)) {
            for (int at = 0, length; (length = in.read(piece)) > 0; at += length) {
                checksum.update(piece, 0, Math.clamp(body.length() - at, 0, length));
                out.write(piece, 0, length);
            }
        }
        if ((int) checksum.getValue() != body.checksum()) {
            throw damaged("the checksum of its content does not match");
        }
    }

    private ByteBuffer footer() {
        int end = bytes.limit() - TRAILER_BYTES;
        if (end < 0 || !slice(end + Integer.BYTES, FileFormat.MAGIC.length()).equals(UTF_8.encode(FileFormat.MAGIC))) {
            throw damaged("its end is missing");
        }
        int length = slice(end, Integer.BYTES).getInt();
        if (length < 0 || length > end - Long.BYTES) {
            throw damaged("its footer has no valid length");
        }
        int checksum = slice(end - length - Long.BYTES, Integer.BYTES).getInt();
        return checked(new Extent(end - length, length, checksum), "footer");
    }

    private ByteBuffer checked(Extent extent, String what) {
        if (extent.offset() > bytes.limit() - extent.length()
                || Extent.checksum(slice(extent.offset(), extent.length())) != extent.checksum()) {
            throw damaged("the checksum of its " + what + " does not match");
        }
        return slice(extent.offset(), extent.length());
    }

    private ByteBuffer slice(int offset, int length) {
        return bytes.slice(offset, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private <T> T required(Map<String, T> map, String key) {
        T value = map.get(key);
        if (value == null) {
            throw damaged("it lacks " + key);
        }
        return value;
    }

    private LaminaException damaged(String why) {
        return damaged(path, why);
    }

    private static LaminaException damaged(Path path, String why) {
        return new LaminaException(ErrorCode.STORE_DAMAGED, "The stored file " + path + " is damaged: " + why + ".");
    }

    private static Map<String, String> pairs(int count, IntFunction<KeyValue> pairAt) {
        Map<String, String> pairs = new HashMap<>();
        for (int i = 0; i < count; i++) {
            KeyValue pair = pairAt.apply(i);
            pairs.put(pair.key(), pair.value());
        }
        return pairs;
    }
}
