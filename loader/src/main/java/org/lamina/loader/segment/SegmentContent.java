package org.lamina.loader.segment;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.lamina.loader.key.KeyIndex;
import org.lamina.loader.key.UniqueKey;
import org.lamina.loader.rows.RowOrder;
import org.lamina.loader.rows.RowValue;
import org.lamina.loader.rows.TableWork;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.SegmentRows;
import org.lamina.store.segment.StoredColumn;

/** Slices joined and sorted into one segment, which is put together a column at a time. */
final class SegmentContent implements SegmentRows {
    private final List<StoredColumn> columns;
    private final List<UniqueKey> keys;
    private final List<Slice> slices;
    private final int count;
    private final long[] block = new long[Segment.BLOCK_ROWS];
    private final long[] joined;
    private final Optional<int[]> order;
    private final long[] sorted;

    SegmentContent(TableWork work, List<Slice> slices, RowValue sortValue) {
        this.columns = work.columns();
        this.keys = UniqueKey.allOf(work);
        this.slices = slices;
        this.count = (int) Slice.total(slices);
        this.joined = new long[count];
        join(sortValue.columnIndex());
        this.order = RowOrder.of(sortValue.decodeAll(joined), count);
        this.sorted = order.isPresent() ? new long[count] : joined;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public long[] column(StoredColumn column) {
        return values(columns.indexOf(column));
    }

    @Override
    public long[] batches() {
        return values(columns.size());
    }

    @Override
    public Map<String, ByteBuffer> attachments() {
        Map<String, ByteBuffer> attachments = new TreeMap<>();
        keys.forEach(key -> attachments.putAll(KeyIndex.build(key, count, this::values)));
        return attachments;
    }

    private long[] values(int column) {
        join(column);
        order.ifPresent(rows -> RowOrder.gather(joined, rows, sorted));
        return sorted;
    }

    private void join(int column) {
        int at = 0;
        for (Slice slice : slices) {
            for (int from = slice.from(); from < slice.to(); from += block.length) {
                int length = Math.min(block.length, slice.to() - from);
                slice.rows().read(column, from, length, block);
                System.arraycopy(block, 0, joined, at, length);
                at += length;
            }
        }
    }
}
