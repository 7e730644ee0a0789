package org.lamina.engine.expression;

import org.lamina.store.file.NumberColumn;
import org.lamina.store.segment.Segment;

/** Up to a block of rows of one source: a run of them, or a selection. It is reused from block to block. */
public final class Rows {
    public static final int CAPACITY = Segment.BLOCK_ROWS;

    /** The source of an expression that reads nothing. */
    static final ColumnSource NO_COLUMNS = (column, rows, out) -> {
        throw new IllegalStateException("No source has " + column.name());
    };

    private final int[] selection = new int[CAPACITY];
    private final byte[] marks = new byte[CAPACITY];
    private ColumnSource source = NO_COLUMNS;
    private boolean run;
    private int from;
    private int count;

    public void setRun(ColumnSource newSource, int first, int length) {
        source = newSource;
        run = true;
        from = first;
        count = length;
    }

    /** Makes the first entries of {@link #selection} the rows. */
    public void setSelected(int length) {
        run = false;
        count = length;
    }

    /** Where a filter writes 1 or 0 for each row, before {@link #keepMarked}. */
    public byte[] marks() {
        return marks;
    }

    public void keepMarked() {
        setSelected(run ? Marks.ofRun(marks, from, count, selection) : Marks.ofSelection(marks, count, selection));
    }

    /** Narrows a run that is a block to the rows whose bit is set, of one for each row of the source. */
    public void keepBits(long[] bits) {
        int kept = 0;
        for (int start = from; start < from + count; start += Long.SIZE) {
            kept = Marks.append(bits[start >>> 6], start, selection, kept);
        }
        setSelected(kept);
    }

    /** Makes this some of another's rows, given by their places in it. */
    void setSubset(Rows whole, int[] places, int length) {
        source = whole.source;
        for (int i = 0; i < length; i++) {
            selection[i] = whole.row(places[i]);
        }
        setSelected(length);
    }

    public int[] selection() {
        return selection;
    }

    public boolean isRun() {
        return run;
    }

    public int from() {
        return from;
    }

    public int count() {
        return count;
    }

    public int row(int place) {
        return run ? from + place : selection[place];
    }

    public ColumnSource source() {
        return source;
    }

    public void read(NumberColumn column, long[] out) {
        if (run) {
            column.read(from, count, out);
        } else {
            column.gather(selection, count, out);
        }
    }

    /** See {@link NumberColumn} for what a position is. */
    public void readPositions(NumberColumn column, long origin, int[] out) {
        if (run) {
            column.readPositions(from, count, origin, out);
        } else {
            column.gatherPositions(selection, count, origin, out);
        }
    }
}
