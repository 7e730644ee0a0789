package org.lamina.loader.rows;

import java.util.BitSet;
import java.util.stream.IntStream;

/** Rows, some of which are marked to be left out. Safe for threads. */
public final class MarkedRows {
    private final Rows rows;
    private final BitSet marks = new BitSet(0);
    private final BitSet restated = new BitSet(0);

    public MarkedRows(Rows rows) {
        this.rows = rows;
    }

    public Rows rows() {
        return rows;
    }

    public synchronized void mark(int row) {
        marks.set(row);
    }

    public synchronized void markAll(BitSet more) {
        marks.or(more);
    }

    public synchronized void unmark(int row) {
        marks.clear(row);
    }

    /** Keeps a stored row, because the load gives it again. */
    public synchronized void restate(int row) {
        marks.clear(row);
        restated.set(row);
    }

    public synchronized IntStream restatedRows() {
        return ((BitSet) restated.clone()).stream();
    }

    public synchronized boolean isMarked(int row) {
        return marks.get(row);
    }

    public synchronized int markCount() {
        return marks.cardinality();
    }

    public synchronized BitSet marks() {
        return (BitSet) marks.clone();
    }

    /** The rows that are not marked. */
    public synchronized BitSet unmarked() {
        BitSet unmarked = (BitSet) marks.clone();
        unmarked.flip(0, rows.count());
        return unmarked;
    }

    /** A view of the rows that are not marked. */
    public Rows remaining() {
        return rows.select(unmarked().stream().toArray());
    }
}
