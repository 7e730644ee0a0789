package org.lamina.engine.filter;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntFunction;
import org.lamina.model.expression.Expression;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.BlockRanges;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.roaringbitmap.buffer.BufferFastAggregation;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** A condition on one stored column, which that column's statistics and index can often settle. */
abstract sealed class ColumnFilter implements Filter permits RangeFilter, LookupFilter {
    /** An index wins when it leaves at most one row in this many: any more touch most cache lines anyway. */
    private static final int INDEX_GAIN = 32;

    final StoredColumn column;
    private final Expression condition;

    ColumnFilter(StoredColumn column, Expression condition) {
        this.column = column;
        this.condition = condition;
    }

    /** The verdict on rows whose stored longs all lie in a frame. */
    abstract Verdict judge(Frame frame);

    /** The index buckets of the codes that pass, if those are few. */
    abstract Optional<BitSet> buckets();

    @Override
    public Expression condition() {
        return condition;
    }

    @Override
    public Verdict judge(Segment segment) {
        return judge(segment.frame(column));
    }

    @Override
    public IntFunction<Verdict> blockJudge(Segment segment) {
        Frame whole = segment.frame(column);
        Optional<BlockRanges> known = segment.blockRanges(column);
        if (known.isEmpty()) {
            return block -> Verdict.SOME;
        }
        BlockRanges ranges = known.get();
        return block -> {
            boolean hasNull = ranges.lowest(block) == StoredValues.NULL;
            return judge(new Frame(hasNull ? whole.min() : ranges.lowest(block), ranges.highest(block), hasNull));
        };
    }

    @Override
    public Optional<int[]> candidates(Segment segment) {
        Optional<BitSet> buckets = column.coded() ? buckets() : Optional.empty();
        return buckets.flatMap(wanted -> segment.index(column).flatMap(index -> {
            ImmutableRoaringBitmap[] bitmaps =
                    wanted.stream().mapToObj(index::rows).toArray(ImmutableRoaringBitmap[]::new);
            int rows = Arrays.stream(bitmaps)
                    .mapToInt(ImmutableRoaringBitmap::getCardinality)
                    .sum();
            return rows > segment.rows() / INDEX_GAIN
                    ? Optional.empty()
                    : Optional.of(BufferFastAggregation.or(bitmaps).toArray());
        }));
    }
}
