package org.lamina.loader.segment;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.lamina.loader.request.Progress;
import org.lamina.loader.rows.Partitioning;
import org.lamina.loader.rows.RowOrder;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.Segment;

/** Stages rows as segments. Memory holds one segment for each worker, however many rows there are. */
public final class SegmentOutput {
    /** A month that arrives with fewer rows is likely to get more, and is cheap to merge when it has. */
    private static final int WHOLE_MONTH_ROWS = 1 << 16;

    private record Part(FileEntry.Rows role, List<Slice> slices) {}

    private final TableWork work;
    private final Partitioning partitioning;
    private final int segmentRows;

    public SegmentOutput(TableWork work) {
        this.work = work;
        this.partitioning = work.partitioning();
        this.segmentRows = work.limits().segmentRows(work.columns().size());
    }

    /** Adds increments. Many rows for a month that has none are what a merge would write, so they count as merged. */
    public void add(List<Rows> runs) {
        Set<Optional<YearMonth>> occupied = occupiedMonths();
        int wholeMonth = Math.min(WHOLE_MONTH_ROWS, segmentRows / 2);
        write(runs, (month, rows) -> !occupied.contains(month) && rows >= wholeMonth);
    }

    /**
     * Adds merged segments to a month, and returns how many it added in all. Rows that belong in another month go there,
     * under that month's lock.
     */
    public int addMerged(List<Rows> runs, Optional<YearMonth> target) {
        Set<Optional<YearMonth>> occupied = occupiedMonths();
        return write(runs, (month, rows) -> month.equals(target) || !occupied.contains(month));
    }

    /** Adds rows that wait for an archived month. */
    public void hold(YearMonth month, List<Rows> runs) {
        List<Slice> slices = work.map(runs, this::sorted).stream()
                .map(run -> new Slice(run, 0, run.count()))
                .toList();
        work.forEach(
                SortedCuts.intoParts(slices, partitioning.value(), segmentRows),
                part -> work.transaction()
                        .addHeld(work.table().name(), month, new SegmentContent(work, part, partitioning.value())));
    }

    /** Puts some of a segment's rows in its place. */
    public void shrink(Segment segment, Rows remaining) {
        if (segment.entry().role() instanceof FileEntry.Held(YearMonth month)) {
            hold(month, List.of(remaining));
            return;
        }
        stage(new Part(
                new FileEntry.Rows(segment.month(), segment.isMerged()),
                List.of(new Slice(remaining, 0, remaining.count()))));
    }

    private int write(List<Rows> runs, BiPredicate<Optional<YearMonth>, Long> isMerged) {
        SortedMap<Optional<YearMonth>, List<Slice>> months =
                SortedCuts.byMonth(work.map(runs, this::sorted), partitioning);
        if (!work.transaction().locks().covers(LockName.table(work.table().name()))) {
            work.lockMonths(months.keySet());
        }
        List<Part> parts = new ArrayList<>();
        months.forEach((month, slices) -> {
            FileEntry.Rows role = new FileEntry.Rows(month, isMerged.test(month, Slice.total(slices)));
            SortedCuts.intoParts(slices, partitioning.value(), segmentRows)
                    .forEach(part -> parts.add(new Part(role, part)));
        });
        long total = runs.stream().mapToLong(Rows::count).sum();
        AtomicLong written = new AtomicLong();
        work.forEach(parts, part -> {
            stage(part);
            long done = written.addAndGet(Slice.total(part.slices()));
            work.progress().report(Progress.Stage.WRITING, done, (double) done / total);
        });
        return parts.size();
    }

    private Rows sorted(Rows run) {
        return RowOrder.of(partitioning.value().readAll(run), run.count())
                .map(order -> work.spool().keep(run.select(order)))
                .orElse(run);
    }

    private void stage(Part part) {
        work.transaction()
                .addSegment(
                        work.table().name(),
                        part.role(),
                        new SegmentContent(work, part.slices(), partitioning.value()));
    }

    private Set<Optional<YearMonth>> occupiedMonths() {
        return work.current().segments().stream().map(Segment::month).collect(Collectors.toSet());
    }
}
