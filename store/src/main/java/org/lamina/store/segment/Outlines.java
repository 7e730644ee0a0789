package org.lamina.store.segment;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.lamina.store.file.ColumnFileWriter;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** Lays out what stays of a segment whose rows go to an archive. Filters judge it as they judged the segment. */
public final class Outlines {
    private static final String BATCHES = "batches";
    private static final String NAME_PREFIX = "named.";

    private Outlines() {}

    /** Its three rows stand for no facts. They only give each column the range that it had. */
    public static ColumnFileWriter of(Segment facts, List<StoredColumn> columns, Map<String, ByteBuffer> attachments) {
        ColumnFileWriter file = new ColumnFileWriter(3);
        for (StoredColumn column : columns) {
            file.addColumn(column.field(), spanning(facts.frame(column)));
            file.attach(NAME_PREFIX + column.name(), ByteBuffer.allocate(0));
            facts.presentCodes(column)
                    .ifPresent(codes -> file.attach(Segment.CODES_PREFIX + column.field(), bytesOf(codes)));
        }
        MutableRoaringBitmap batches = new MutableRoaringBitmap();
        for (long number : facts.batches().readAll(facts.rows())) {
            batches.add((int) number);
        }
        file.attach(BATCHES, bytesOf(batches));
        attachments.forEach(file::attach);
        return file;
    }

    /** False for a column that is stored in another way by now, so that nothing is known of its archived values. */
    public static boolean describes(Segment outline, StoredColumn column) {
        return outline.file().hasColumn(column.field())
                || outline.attachment(NAME_PREFIX + column.name()).isEmpty();
    }

    /** The batch numbers that the archived rows came with. */
    public static LongStream batches(Segment outline) {
        return new ImmutableRoaringBitmap(
                        outline.attachment(BATCHES).orElseThrow().duplicate())
                .stream().asLongStream();
    }

    static ByteBuffer bytesOf(ImmutableRoaringBitmap bitmap) {
        ByteBuffer bytes = ByteBuffer.allocate(bitmap.serializedSizeInBytes());
        bitmap.serialize(bytes);
        return bytes.flip();
    }

    private static long[] spanning(Frame frame) {
        return new long[] {frame.lowest(), frame.hasValues() ? frame.min() : StoredValues.NULL, frame.max()};
    }
}
