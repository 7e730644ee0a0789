package org.lamina.engine.scan;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.lamina.engine.filter.Filter;
import org.lamina.engine.filter.FilteredSegment;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.segment.Outlines;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/** Finds the archived months that a query needs and cannot read. Leaving them out would shrink its totals. */
final class ArchivedMonths {
    private final TableSnapshot table;
    private final NavigableSet<YearMonth> missing = new TreeSet<>();
    private final List<Pass> passes = new ArrayList<>();
    private int pruned;

    /** The function gives the passes over aggregates that answer for an outline, if there are any. */
    ArchivedMonths(TableSnapshot table, List<Filter> filters, Function<FilteredSegment, Optional<List<Pass>>> standIn) {
        this.table = table;
        for (Segment outline : table.countedOutlines()) {
            List<Filter> judging =
                    filters.stream().filter(filter -> canJudge(filter, outline)).toList();
            Optional<FilteredSegment> reached = FilteredSegment.of(outline, judging);
            // A filter that reads nothing is there only because it is not true.
            if (reached.isEmpty()
                    || filters.stream()
                            .anyMatch(filter -> filter.condition().inputs().isEmpty())) {
                pruned++;
            } else {
                reached.filter(_ -> judging.size() == filters.size())
                        .flatMap(standIn)
                        .ifPresentOrElse(
                                passes::addAll,
                                () -> missing.add(outline.month().orElseThrow()));
            }
        }
    }

    List<Pass> passes() {
        return passes;
    }

    int prunedSegments() {
        return pruned;
    }

    List<YearMonth> missing() {
        return List.copyOf(missing);
    }

    void requireNoneMissing() {
        if (!missing.isEmpty()) {
            boolean one = missing.size() == 1;
            throw new LaminaException(
                    ErrorCode.SOURCE_FAILED,
                    "The query needs the facts of table " + table.name() + " for "
                            + missing.stream().map(YearMonth::toString).collect(Collectors.joining(", "))
                            + (one ? ", which is" : ", which are")
                            + " archived, and no aggregate can answer in their place. Leave "
                            + (one ? "that month out, or bring it" : "those months out, or bring each")
                            + " back: lamina unarchive " + table.name() + " --month " + missing.first());
        }
    }

    private boolean canJudge(Filter filter, Segment outline) {
        return filter.condition().inputs().stream()
                .allMatch(input ->
                        Outlines.describes(outline, table.column(input.path().first())));
    }
}
