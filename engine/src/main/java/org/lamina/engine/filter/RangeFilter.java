package org.lamina.engine.filter;

import java.util.BitSet;
import java.util.Optional;
import org.lamina.engine.expression.Evaluator;
import org.lamina.model.expression.Expression;
import org.lamina.store.file.Frame;
import org.lamina.store.segment.RowIndex;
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
    Optional<BitSet> buckets() {
        BitSet bucket = new BitSet();
        bucket.set(RowIndex.bucketOf(low));
        return low == high ? Optional.of(bucket) : Optional.empty();
    }

    @Override
    public Selector newSelector() {
        Evaluator stored = Evaluator.raw(column);
        // Shifted so that one signed comparison tests both bounds.
        long shift = Long.MIN_VALUE - low;
        long limit = high + shift;
        return rows -> {
            long[] values = stored.evaluate(rows);
            int[] selection = rows.selection();
            int count = rows.count();
            int kept = 0;
            if (rows.isRun()) {
                for (int i = 0, from = rows.from(); i < count; i++) {
                    selection[kept] = from + i;
                    kept += atMost(values[i] + shift, limit);
                }
            } else {
                for (int i = 0; i < count; i++) {
                    selection[kept] = selection[i];
                    kept += atMost(values[i] + shift, limit);
                }
            }
            rows.setSelected(kept);
        };
    }

    /** 1 or 0, by arithmetic: the compiler would make a branch of a comparison that once looked predictable. */
    private static int atMost(long value, long limit) {
        long difference = limit - value;
        return (int) (~(difference ^ ((limit ^ value) & (difference ^ limit))) >>> 63);
    }
}
