package org.lamina.store.run;

/**
 * The rows that some work handled.
 *
 * @param removed stored rows that were deleted or replaced
 * @param rejected rows that did not fit their table
 */
public record RowCounts(long read, long written, long removed, long rejected) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0, 0);

    public RowCounts plus(RowCounts more) {
        return new RowCounts(
                read + more.read, written + more.written, removed + more.removed, rejected + more.rejected);
    }
}
