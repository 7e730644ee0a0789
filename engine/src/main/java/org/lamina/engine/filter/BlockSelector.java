package org.lamina.engine.filter;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.expression.Rows;
import org.lamina.store.segment.Segment;

/** Finds the rows that pass, block by block. Each thread has its own, and moves it from segment to segment. */
public final class BlockSelector {
    private final IdentityHashMap<Filter, Filter.Selector> selectors = new IdentityHashMap<>();
    private final Rows rows = new Rows();
    private final List<Filter> filters = new ArrayList<>();
    private final List<IntFunction<Verdict>> judges = new ArrayList<>();
    private @Nullable FilteredSegment current;

    /** A bit for each row that the best index leaves; empty without one. */
    private long[] candidates = {};

    /** The rows hold until the next call. */
    public Rows select(FilteredSegment source, int block) {
        if (!source.equals(current)) {
            enter(source);
        }
        int from = block * Segment.BLOCK_ROWS;
        rows.setRun(
                source.columns(),
                from,
                Math.min(Segment.BLOCK_ROWS, source.segment().rows() - from));
        Verdict[] verdicts = new Verdict[filters.size()];
        for (int i = 0; i < verdicts.length; i++) {
            verdicts[i] = judges.get(i).apply(block);
            if (verdicts[i] == Verdict.NONE) {
                rows.setSelected(0);
                return rows;
            }
        }
        if (candidates.length > 0) {
            rows.keepBits(candidates);
        }
        for (int i = 0; i < verdicts.length && rows.count() > 0; i++) {
            if (verdicts[i] == Verdict.SOME) {
                selectors.computeIfAbsent(filters.get(i), Filter::newSelector).select(rows);
            }
        }
        return rows;
    }

    private void enter(FilteredSegment source) {
        current = source;
        Segment segment = source.segment();
        filters.clear();
        filters.addAll(source.openFilters());
        Optional<IndexAccess> best = filters.stream()
                .flatMap(filter -> filter instanceof ColumnFilter onColumn
                        ? onColumn.indexAccess(segment).stream()
                        : Stream.empty())
                .min(Comparator.comparingInt(IndexAccess::rows));
        candidates = best.map(access -> access.bits(segment)).orElse(new long[0]);
        best.filter(IndexAccess::exact).map(IndexAccess::filter).ifPresent(filters::remove);
        judges.clear();
        filters.forEach(filter -> judges.add(filter.blockJudge(segment)));
    }
}
