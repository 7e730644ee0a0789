package org.lamina.operations.feed;

import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;

/**
 * Tells the history that a source has dropped from the rows that it has deleted. A purge takes the oldest rows, but may
 * leave stragglers, and late rows arrive after it. So its edge is put where it best divides the periods that the source
 * mostly lacks from those that it mostly has.
 */
final class Purge {
    private Purge() {}

    /**
     * The periods whose missing rows count as purged. Both sides have to cover the whole table.
     *
     * @param known the periods that were found purged before
     * @param arrived the periods whose first rows have just been read, which say nothing of what the source has kept
     */
    static NavigableSet<Long> find(
            Timeline timeline, Tallies stored, Tallies source, Set<Long> known, Set<Long> arrived) {
        NavigableSet<Long> periods = stored.periods();
        periods.remove(Timeline.NONE);
        periods.removeAll(arrived);
        LongPredicate isShort =
                period -> source.get(period).held() < stored.get(period).rows();
        // A purge does not spare every older period to take the latest.
        boolean onlyLatestIsShort =
                periods.size() > 1 && periods.headSet(periods.last()).stream().noneMatch(isShort::test);
        long edge = onlyLatestIsShort ? Timeline.NONE : edge(periods, stored, source);
        NavigableSet<Long> purged = new TreeSet<>();
        periods.headSet(edge, true).stream().filter(isShort::test).forEach(purged::add);

        // A purge can end in the middle of a period.
        Long next = periods.higher(edge);
        if (next != null
                && isShort.test(next)
                && (next == edge + 1
                        || source.get(next).earliest() > stored.get(next).earliest())) {
            purged.add(next);
        }
        known.stream().filter(isShort::test).forEach(purged::add);
        // Rows with no period cannot be dated, so any sign of a purge protects them.
        boolean sourceIsEmpty =
                source.periods().stream().allMatch(period -> source.get(period).held() == 0);
        if (isShort.test(Timeline.NONE) && (sourceIsEmpty || !purged.isEmpty() || timeline.isIndirect())) {
            purged.add(Timeline.NONE);
        }
        return purged;
    }

    /** Whether the latest periods alone show that none of them is purged. */
    static boolean isRuledOut(Tallies stored, Tallies source) {
        NavigableSet<Long> periods = stored.periods();
        return periods.stream()
                .allMatch(period -> source.get(period).held() * (period.equals(periods.first()) ? 1 : 2)
                        >= stored.get(period).rows());
    }

    private static long edge(NavigableSet<Long> periods, Tallies stored, Tallies source) {
        long edge = Timeline.NONE;
        long missingOverKept = 0;
        long best = 0;
        for (long period : periods) {
            long rows = stored.get(period).rows();
            missingOverKept += rows - 2 * Math.min(rows, source.get(period).held());
            if (missingOverKept > best) {
                best = missingOverKept;
                edge = period;
            }
        }
        return edge;
    }
}
