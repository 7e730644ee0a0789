package org.lamina.loader.rows;

import org.lamina.store.segment.Segment;

/**
 * The sizes that keep a load's memory bounded.
 *
 * @param workers how many threads work at once
 * @param blockValues how many values a thread collects before it hands them over
 * @param heapValues how many values wait on the heap before the rest go to a scratch file
 * @param keysPerPass how many keys are compared at once
 * @param segmentValues the most values in a segment
 */
public record Limits(int workers, int blockValues, long heapValues, int keysPerPass, int segmentValues) {
    private static final long HEAP_BYTES_PER_WORKER = 256 << 20;
    private static final int BLOCK_VALUES = 1_200_000;
    private static final int SEGMENT_VALUES = 20 << 20;

    /** Limits that suit this JVM's heap and cores. */
    public static Limits ofRuntime() {
        long heap = Runtime.getRuntime().maxMemory();
        long workers = Math.min(Runtime.getRuntime().availableProcessors(), heap / HEAP_BYTES_PER_WORKER + 1);
        return new Limits(
                (int) workers,
                BLOCK_VALUES,
                heap / 16 / Long.BYTES,
                (int) Math.min(heap / 200, 1 << 26),
                SEGMENT_VALUES);
    }

    public int segmentRows(int columns) {
        return Math.clamp(segmentValues / columns, 1, Segment.MAX_ROWS);
    }

    /** Whether a segment is large enough that joining it to others would gain little. */
    public boolean isLarge(Segment segment, int columns) {
        return segment.rows() >= segmentRows(columns) / 2;
    }
}
