package org.lamina.store.segment;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.List;
import org.lamina.store.file.ColumnFileWriter;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** Lays out a segment: its columns, and beside each the statistics and the index that suit it. */
public final class SegmentWriter {
    /** Below this, reading a column costs no more than consulting its index. */
    private static final int INDEX_FROM_ROWS = 4 * Segment.BLOCK_ROWS;

    /** More codes than this take longer to test than pruning saves. */
    private static final int MOST_LISTED_CODES = 1024;

    private final ColumnFileWriter file;
    private final boolean indexed;

    /** Starts a segment. Only one that will be read for long is worth indexing. */
    public SegmentWriter(int rows, boolean indexed) {
        if (rows < 1 || rows > Segment.MAX_ROWS) {
            throw new IllegalArgumentException("A segment cannot have " + rows + " rows");
        }
        this.file = new ColumnFileWriter(rows);
        this.indexed = indexed && rows >= INDEX_FROM_ROWS;
    }

    public static SegmentWriter of(List<StoredColumn> columns, SegmentRows rows, boolean merged) {
        SegmentWriter writer = new SegmentWriter(rows.count(), merged);
        columns.forEach(column -> writer.add(column, rows.column(column)));
        writer.addUnlisted(Segment.BATCH_FIELD, rows.batches());
        rows.attachments().forEach(writer.file::attach);
        return writer;
    }

    public void add(StoredColumn column, long[] values) {
        file.addColumn(column.field(), values);
        if (file.rows() > Segment.BLOCK_ROWS) {
            file.attach(Segment.BLOCKS_PREFIX + column.field(), BlockRanges.build(values, file.rows()));
        }
        if (column.coded()) {
            listCodes(column, values);
        }
        if (indexed && column.indexed()) {
            index(column, values);
        }
    }

    /** Adds a column that is not one of the table's, and that no filter reads. */
    public void addUnlisted(String field, long[] values) {
        file.addColumn(field, values);
    }

    public ColumnFileWriter file() {
        return file;
    }

    private void index(StoredColumn column, long[] codes) {
        int rows = file.rows();
        long greatest = codes[0];
        int runs = 1;
        for (int row = 1; row < rows; row++) {
            greatest = Math.max(greatest, codes[row]);
            runs += codes[row] == codes[row - 1] ? 0 : 1;
        }
        // Long runs, as the partition column has, are found by the ranges of blocks.
        if (runs <= rows / Segment.BLOCK_ROWS) {
            return;
        }
        if (greatest < BitmapIndex.BUCKETS) {
            file.attach(Segment.BITMAPS_PREFIX + column.field(), BitmapIndex.build(codes, rows));
        } else {
            file.attach(Segment.LISTS_PREFIX + column.field(), ListIndex.build(codes, rows, (int) greatest));
        }
    }

    private void listCodes(StoredColumn column, long[] codes) {
        LongOpenHashSet distinct = new LongOpenHashSet();
        long[] lastByLowBits = new long[MOST_LISTED_CODES];
        Arrays.fill(lastByLowBits, -1);
        for (int row = 0, rows = file.rows(); row < rows; row++) {
            int place = (int) codes[row] & (MOST_LISTED_CODES - 1);
            if (lastByLowBits[place] != codes[row]) {
                lastByLowBits[place] = codes[row];
                if (distinct.add(codes[row]) && distinct.size() > MOST_LISTED_CODES) {
                    return;
                }
            }
        }
        MutableRoaringBitmap present = new MutableRoaringBitmap();
        distinct.forEach((long code) -> present.add((int) code));
        present.runOptimize();
        file.attach(Segment.CODES_PREFIX + column.field(), Outlines.bytesOf(present));
    }
}
