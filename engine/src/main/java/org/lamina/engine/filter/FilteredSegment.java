package org.lamina.engine.filter;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.lamina.engine.expression.SegmentSource;
import org.lamina.store.segment.Segment;

/** A segment, and the filters that its statistics leave open. */
public final class FilteredSegment {
    private final Segment segment;
    private final SegmentSource source;
    private final List<Filter> filters;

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

    SegmentSource columns() {
        return source;
    }
}
