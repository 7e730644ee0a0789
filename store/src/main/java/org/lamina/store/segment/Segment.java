package org.lamina.store.segment;

import java.nio.ByteBuffer;
import java.time.YearMonth;
import java.util.Optional;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.file.ColumnFile;
import org.lamina.store.file.Frame;
import org.lamina.store.file.LazyFile;
import org.lamina.store.file.NumberColumn;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** One immutable file of a table's rows, of an aggregate of them, or of their outline. */
public final class Segment {
    /** Scans prune and work a block at a time. */
    public static final int BLOCK_ROWS = 4096;

    /** Keeps what a merge holds in memory small, and a file of 100 columns under 1 GB. */
    public static final int MAX_ROWS = 1 << 20;

    static final String BATCH_FIELD = "batch";
    static final String BLOCKS_PREFIX = "blocks.";
    static final String CODES_PREFIX = "codes.";
    static final String BITMAPS_PREFIX = "bitmaps.";
    static final String LISTS_PREFIX = "lists.";

    private final FileEntry entry;
    private final LazyFile file;

    public Segment(FileEntry entry, LazyFile file) {
        this.entry = entry;
        this.file = file;
    }

    public static int blocks(int rows) {
        return (rows + BLOCK_ROWS - 1) / BLOCK_ROWS;
    }

    public FileEntry entry() {
        return entry;
    }

    public String id() {
        return entry.id();
    }

    public int rows() {
        return entry.rows();
    }

    public Optional<YearMonth> month() {
        return switch (entry.role()) {
            case FileEntry.Rows rows -> rows.month();
            case FileEntry.Outline outline -> Optional.of(outline.month());
            case FileEntry.Held held -> Optional.of(held.month());
            case FileEntry.Summary _, FileEntry.Codes _ -> Optional.empty();
        };
    }

    public boolean isOf(YearMonth month) {
        return month().equals(Optional.of(month));
    }

    public boolean isOutline() {
        return entry.role() instanceof FileEntry.Outline;
    }

    public boolean isMerged() {
        return entry.role() instanceof FileEntry.Rows rows && rows.merged();
    }

    public ColumnFile file() {
        return file.get();
    }

    /** A column that was added after the segment was written is NULL throughout. */
    public NumberColumn column(StoredColumn column) {
        String field = column.field();
        return file().hasColumn(field) ? file().column(field) : NumberColumn.constant(column.storedNull());
    }

    /** The range of what {@link #column} holds, without reading it. */
    public Frame frame(StoredColumn column) {
        String field = column.field();
        return file().hasColumn(field) ? file().frame(field) : column(column).frame();
    }

    /** The number of the batch that brought each row. */
    public NumberColumn batches() {
        return file().column(BATCH_FIELD);
    }

    /** The range of {@link #batches}, without reading it. */
    public Frame batchFrame() {
        return file().frame(BATCH_FIELD);
    }

    public Optional<BlockRanges> blockRanges(StoredColumn column) {
        return attachment(BLOCKS_PREFIX + column.field()).map(BlockRanges::new);
    }

    /** The codes that occur in a coded column, if they are few. */
    public Optional<ImmutableRoaringBitmap> presentCodes(StoredColumn column) {
        return attachment(CODES_PREFIX + column.field()).map(bytes -> new ImmutableRoaringBitmap(bytes.duplicate()));
    }

    public Optional<RowIndex> index(StoredColumn column) {
        return attachment(LISTS_PREFIX + column.field())
                .<RowIndex>map(ListIndex::new)
                .or(() -> attachment(BITMAPS_PREFIX + column.field()).map(BitmapIndex::new));
    }

    public Optional<ByteBuffer> attachment(String name) {
        return file().attachment(name);
    }
}
