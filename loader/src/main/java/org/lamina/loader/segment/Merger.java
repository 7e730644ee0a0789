package org.lamina.loader.segment;

import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.lamina.loader.request.MergeResult;
import org.lamina.loader.rows.TableWork;
import org.lamina.store.segment.Segment;

/** Rewrites segments as few sorted ones. Rows keep their batch numbers. */
public final class Merger {
    private final TableWork work;
    private final MergePlanner planner;

    public Merger(TableWork work) {
        this.work = work;
        this.planner = new MergePlanner(work.current(), work.partitioning(), work.limits());
    }

    public MergeResult merge(Optional<YearMonth> month) {
        return rewrite(planner.toMerge(month), month);
    }

    /** Keeps a table with no partition, where no month ever closes, from piling up segments. */
    public void fold() {
        rewrite(planner.toFold(), Optional.empty());
    }

    private MergeResult rewrite(List<Segment> segments, Optional<YearMonth> month) {
        if (segments.isEmpty()) {
            return new MergeResult(0, 0, 0);
        }
        work.lockMonths(List.of(month));
        segments.forEach(work.transaction()::retire);
        int written = new SegmentOutput(work)
                .addMerged(segments.stream().map(work::rowsOf).toList(), month);
        return new MergeResult(
                segments.size(),
                written,
                segments.stream().mapToLong(Segment::rows).sum());
    }
}
