package org.lamina.engine.aggregate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.filter.Filter;
import org.lamina.engine.filter.FilteredSegment;
import org.lamina.engine.group.Grouper;
import org.lamina.engine.group.State;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.engine.scan.Pass;
import org.lamina.model.expression.Expression;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/** Picks, for each segment of one query, the smallest aggregates that give the same answer as its facts. */
public final class AggregateChooser {
    private final TableLookups lookups;
    private final TableSnapshot table;
    private final Map<String, CuboidView> cuboids;
    private final List<Expression> groupBy;
    private final List<State> states;

    public AggregateChooser(TableLookups lookups, Cuboids cuboids, List<Expression> groupBy, List<State> states) {
        this.lookups = lookups;
        this.table = lookups.table();
        this.cuboids = lookups.context().useAggregates() ? cuboids.views(lookups) : new HashMap<>();
        this.groupBy = groupBy;
        this.states = states;
    }

    static FileEntry.Summary role(Segment aggregate) {
        return (FileEntry.Summary) aggregate.entry().role();
    }

    /** Each state is fed by exactly one of the passes. A distinct count may come from another aggregate than a sum. */
    public List<Pass> passes(FilteredSegment facts) {
        return overAggregates(facts).orElseGet(() -> List.of(Pass.overFacts(facts, states.size())));
    }

    /** Empty if only the facts can answer. */
    public Optional<List<Pass>> overAggregates(FilteredSegment facts) {
        List<Pass> passes = new ArrayList<>();
        BitSet unfed = new BitSet();
        unfed.set(0, states.size());
        List<Segment> bySize = new ArrayList<>(table.aggregates(facts.segment()));
        bySize.sort(Comparator.comparingInt(Segment::rows));
        for (Segment aggregate : bySize) {
            CuboidView view = viewOf(role(aggregate).definition());
            if (view == null || !groupsAndFilters(view, facts)) {
                continue;
            }
            List<Grouper.Feed> feeds = feeds(view, aggregate, unfed);
            if ((!feeds.isEmpty() || states.isEmpty()) && view.isCurrent(aggregate, facts.segment())) {
                passes.add(
                        new Pass(facts.on(aggregate), Optional.of(view.cuboid().name()), feeds));
                feeds.forEach(feed -> unfed.clear(feed.state()));
                if (unfed.isEmpty()) {
                    return Optional.of(List.copyOf(passes));
                }
            }
        }
        return Optional.empty();
    }

    private @Nullable CuboidView viewOf(String definition) {
        return cuboids.computeIfAbsent(
                definition, _ -> Censuses.view(definition, lookups).orElse(null));
    }

    private boolean groupsAndFilters(CuboidView view, FilteredSegment facts) {
        for (Expression key : groupBy) {
            if (!view.determines(key)) {
                return false;
            }
        }
        for (Filter filter : facts.openFilters()) {
            if (!view.determines(filter.condition())) {
                return false;
            }
        }
        return true;
    }

    private List<Grouper.Feed> feeds(CuboidView view, Segment aggregate, BitSet unfed) {
        List<Grouper.Feed> feeds = new ArrayList<>();
        for (int index = unfed.nextSetBit(0); index >= 0; index = unfed.nextSetBit(index + 1)) {
            State state = states.get(index);
            if (aggregate.file().hasColumn(state.field())) {
                feeds.add(new Grouper.Feed(index, true));
            } else if (state.ignoresRepeats()
                    && view.determines(state.aggregation().argument())) {
                feeds.add(new Grouper.Feed(index, false));
            }
        }
        return feeds;
    }
}
