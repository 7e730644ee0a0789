package org.lamina.engine.filter;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import org.lamina.model.expression.Expression;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.BlockRanges;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;

/** A condition on one stored column, which that column's statistics and index can often settle. */
abstract sealed class ColumnFilter implements Filter permits RangeFilter, LookupFilter {
    /** An index wins when it leaves at most one row in this many. */
    static final int INDEX_GAIN = 4;

    final StoredColumn column;
    private final Expression condition;

    ColumnFilter(StoredColumn column, Expression condition) {
        this.column = column;
        this.condition = condition;
    }

    /** The verdict on rows whose stored longs all lie in a frame. */
    abstract Verdict judge(Frame frame);

    /**
     * The buckets, out of so many, of the codes that pass, unless those are too many to look for.
     *
     * @param exact whether to leave out the codes that are too great to have a bucket of their own
     */
    abstract Optional<int[]> buckets(int bucketCount, boolean exact);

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

    /** Empty unless the segment has an index that leaves few rows. */
    Optional<IndexAccess> indexAccess(Segment segment) {
        return segment.index(column).flatMap(index -> {
            boolean exact = segment.frame(column).max() < index.buckets();
            return buckets(index.buckets(), exact)
                    .map(wanted -> new IndexAccess(
                            this,
                            index,
                            wanted,
                            Arrays.stream(wanted).map(index::rowCount).sum(),
                            exact))
                    .filter(access -> access.rows() <= segment.rows() / INDEX_GAIN);
        });
    }
}
