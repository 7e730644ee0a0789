package org.lamina.engine.filter;

import java.nio.channels.Selector;
import java.util.Optional;
import org.lamina.engine.expression.SegmentSource;
import org.lamina.model.expression.Expression;
import org.lamina.store.file.Frame;
import org.lamina.store.file.NumberColumn;
import org.lamina.store.segment.StoredColumn;

/** Passes the rows whose stored long lies between two bounds. NULL lies below any. */
final class RangeFilter extends ColumnFilter {
    private final long low;
    private final long high;
    private final double selectivity;

    RangeFilter(StoredColumn column, Expression condition, long low, long high, Frame whole) {
        super(column, condition);
        this.low = low;
        this.high = high;
        double overlap = (double) Math.min(high, whole.max()) - (double) Math.max(low, whole.min()) + 1;
        this.selectivity = overlap <= 0 ? 0 : overlap / ((double) whole.max() - (double) whole.min() + 1);
    }

    @Override
    public double selectivity() {
        return selectivity;
    }

    @Override
    Verdict judge(Frame frame) {
        return Verdict.of(
                Math.max(low, frame.min()) <= Math.min(high, frame.max()), frame.lowest() < low || frame.max() > high);
    }

    @Override
    Optional<int[]> buckets(int bucketCount, boolean exact) {
        return (low != high || (exact && low >= bucketCount))
                ? Optional.empty()
                : Optional.of(new int[] {(int) low & (bucketCount - 1)});
    }

    @Override
    public Selector newSelector() {
        return rows -> {
            NumberColumn values = SegmentSource.of(rows).column(column);
            if (rows.isRun()) {
                values.markBetween(rows.from(), rows.count(), low, high, rows.marks());
            } else {
                values.markBetween(rows.selection(), rows.count(), low, high, rows.marks());
            }
            rows.keepMarked();
        };
    }
}
