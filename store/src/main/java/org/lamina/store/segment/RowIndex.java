package org.lamina.store.segment;

/**
 * The rows of a coded column, in buckets by the low bits of their code. Where a segment has more codes than buckets, a
 * bucket also holds the rows of other codes.
 */
public sealed interface RowIndex permits BitmapIndex, ListIndex {
    /** A power of two. */
    int buckets();

    int rowCount(int bucket);

    /** Sets the bit of each row in some buckets. */
    void mark(int[] buckets, long[] bits);
}
