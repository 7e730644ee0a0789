package org.lamina.engine.filter;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.expression.SegmentSource;
import org.lamina.store.segment.Segment;

/** A segment, and the filters that its statistics leave open. */
public final class FilteredSegment {
    private final Segment segment;
    private final SegmentSource source;
    private final List<Filter> filters;
    private final Supplier<Access> access = Suppliers.memoize(this::prepare);

    /** What the first thread to read the segment works out for all. */
    private static final class Access {
        final List<IntFunction<Verdict>> judges = new ArrayList<>();
        int @Nullable [] candidates;
    }

    private FilteredSegment(Segment segment, List<Filter> filters) {
        this.segment = segment;
        this.source = new SegmentSource(segment);
        this.filters = filters;
    }

    /** Empty if no row of the segment can pass. */
    public static Optional<FilteredSegment> of(Segment segment, List<Filter> filters) {
        List<Filter> open = new ArrayList<>();
        for (Filter filter : filters) {
            Verdict verdict = filter.judge(segment);
            if (verdict == Verdict.NONE) {
                return Optional.empty();
            }
            if (verdict == Verdict.SOME) {
                open.add(filter);
            }
        }
        return Optional.of(new FilteredSegment(segment, open));
    }

    /** The same filters on an aggregate of this segment. */
    public FilteredSegment on(Segment aggregate) {
        return new FilteredSegment(aggregate, filters);
    }

    public Segment segment() {
        return segment;
    }

    /** The share of its rows that is expected to pass. */
    public double selectivity() {
        return filters.stream()
                .mapToDouble(filter -> Math.min(1, filter.selectivity()))
                .reduce(1, (a, b) -> a * b);
    }

    public List<Filter> openFilters() {
        return filters;
    }

    /** Sets the rows to those of a block that pass, with the calling thread's own selectors. */
    public void select(int block, Rows rows, Map<Filter, Filter.Selector> selectors) {
        Access known = access.get();
        int from = block * Segment.BLOCK_ROWS;
        rows.setRun(source, from, Math.min(Segment.BLOCK_ROWS, segment.rows() - from));
        Verdict[] verdicts = new Verdict[filters.size()];
        for (int i = 0; i < verdicts.length; i++) {
            verdicts[i] = known.judges.get(i).apply(block);
            if (verdicts[i] == Verdict.NONE) {
                rows.setSelected(0);
                return;
            }
        }
        int[] candidates = known.candidates;
        if (candidates != null) {
            int first = firstAtOrAfter(candidates, from);
            int count = firstAtOrAfter(candidates, from + rows.count()) - first;
            System.arraycopy(candidates, first, rows.selection(), 0, count);
            rows.setSelected(count);
        }
        for (int i = 0; i < verdicts.length && rows.count() > 0; i++) {
            if (verdicts[i] == Verdict.SOME) {
                selectors.computeIfAbsent(filters.get(i), Filter::newSelector).select(rows);
            }
        }
    }

    private Access prepare() {
        Access prepared = new Access();
        for (Filter filter : filters) {
            prepared.judges.add(filter.blockJudge(segment));
            if (prepared.candidates == null) {
                prepared.candidates = filter.candidates(segment).orElse(null);
            }
        }
        return prepared;
    }

    private static int firstAtOrAfter(int[] sorted, int value) {
        int found = Arrays.binarySearch(sorted, value);
        return found >= 0 ? found : -found - 1;
    }
}
