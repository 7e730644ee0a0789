package org.lamina.loader.segment;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.lamina.loader.rows.Limits;
import org.lamina.loader.rows.Partitioning;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/** Chooses the months and the segments that are worth merging. */
public final class MergePlanner {
    /** An open month is merged when it has this many increments. */
    private static final int MANY_INCREMENTS = 16;
    /** A table with no partition is folded by the load that gives it more small segments than this. */
    private static final int MOST_SMALL_SEGMENTS = 8;

    private final Partitioning partitioning;
    private final Predicate<Segment> isLarge;
    private final SortedMap<Optional<YearMonth>, List<Segment>> months = new TreeMap<>(Partitioning.MONTH_ORDER);

    public MergePlanner(TableSnapshot table, Partitioning partitioning, Limits limits) {
        this.partitioning = partitioning;
        this.isLarge = segment -> limits.isLarge(segment, table.columns().size());
        for (Segment segment : table.segments()) {
            months.computeIfAbsent(segment.month(), month -> new ArrayList<>()).add(segment);
        }
    }

    /** The months that a merge would change, in order. */
    public List<Optional<YearMonth>> unmerged() {
        return months.keySet().stream().filter(this::needsMerge).toList();
    }

    /** The unmerged months that are before the current one, have many increments, or hold rows of other months. */
    public List<Optional<YearMonth>> due(YearMonth current) {
        return unmerged().stream()
                .filter(month -> month.filter(known -> known.isBefore(current)).isPresent()
                        || segmentsOf(month).stream()
                                        .filter(segment -> !segment.isMerged())
                                        .count()
                                >= MANY_INCREMENTS
                        || !partitioning.areInPlace(segmentsOf(month)))
                .toList();
    }

    /** The segments that a merge of the month rewrites. Large merged ones that lie before all the rest can stay. */
    public List<Segment> toMerge(Optional<YearMonth> month) {
        if (!needsMerge(month)) {
            return List.of();
        }
        Predicate<Segment> mayStay = isLarge.and(this::isSettled);
        long earliest = segmentsOf(month).stream()
                .filter(mayStay.negate())
                .mapToLong(segment -> partitioning.value().range(segment).lowest())
                .min()
                .orElseThrow();
        return segmentsOf(month).stream()
                .filter(segment -> !mayStay.test(segment)
                        || partitioning.value().range(segment).max() > earliest)
                .toList();
    }

    /**
     * The small segments of a table with no partition that should become one. Any that is far larger than the rest
     * together stays, so that a row is rewritten only a few times however many loads follow.
     */
    public List<Segment> toFold() {
        List<Segment> small = segmentsOf(Optional.empty()).stream()
                .filter(isLarge.negate())
                .sorted(Comparator.comparingInt(Segment::rows))
                .toList();
        if (small.size() <= MOST_SMALL_SEGMENTS) {
            return List.of();
        }
        int count = small.size();
        long rows = small.stream().mapToLong(Segment::rows).sum();
        while (count > 2 && 3L * small.get(count - 1).rows() > 2 * rows) {
            rows -= small.get(--count).rows();
        }
        return small.subList(0, count);
    }

    private boolean needsMerge(Optional<YearMonth> month) {
        List<Segment> segments = segmentsOf(month);
        return !segments.stream().allMatch(this::isSettled)
                || segments.stream().filter(isLarge.negate()).count() > 1;
    }

    private boolean isSettled(Segment segment) {
        return segment.isMerged() && partitioning.isInPlace(segment);
    }

    private List<Segment> segmentsOf(Optional<YearMonth> month) {
        return months.getOrDefault(month, List.of());
    }
}
