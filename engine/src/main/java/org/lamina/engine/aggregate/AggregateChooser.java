package org.lamina.engine.aggregate;

import com.google.common.collect.Streams;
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
import org.lamina.store.segment.Outlines;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/** Picks, for each segment of one query, the smallest aggregates that give the same answer as its facts. */
public final class AggregateChooser {
    private final TableLookups lookups;
    private final TableSnapshot table;
    private final Cuboids known;
    private final Map<String, CuboidView> cuboids;
    private final List<Expression> groupBy;
    private final List<State> states;

    public AggregateChooser(TableLookups lookups, Cuboids cuboids, List<Expression> groupBy, List<State> states) {
        this.lookups = lookups;
        this.table = lookups.table();
        this.cuboids = lookups.context().useAggregates() ? cuboids.views(lookups) : new HashMap<>();
        this.known = cuboids;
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
            CuboidView view = viewOf(role(aggregate).definition(), facts.segment());
            if (view == null || !groupsAndFilters(view, facts)) {
                continue;
            }
            List<Grouper.Feed> feeds = feeds(view, aggregate, unfed);
            if ((!feeds.isEmpty() || states.isEmpty())
                    && (view.isCurrent(aggregate, facts.segment()) || outlivesItsDimensions(view, facts, feeds))) {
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

    private @Nullable CuboidView viewOf(String definition, Segment facts) {
        if (!facts.isOutline()) {
            return cuboids.get(definition);
        }
        return cuboids.computeIfAbsent(
                definition,
                _ -> known.ofOutline(facts, definition, lookups)
                        .filter(cuboid -> lookups.context().useAggregates() || Outliner.isCensus(cuboid))
                        .map(cuboid -> new CuboidView(cuboid, lookups))
                        .orElse(null));
    }

    /** An archived aggregate cannot be built again. Outdated, it still holds for what reads none of its dimensions. */
    private boolean outlivesItsDimensions(CuboidView view, FilteredSegment facts, List<Grouper.Feed> feeds) {
        List<String> references = view.cuboid().joined().stream()
                .map(input -> input.path().first())
                .toList();
        return facts.segment().isOutline()
                && Streams.concat(
                                groupBy.stream(),
                                facts.openFilters().stream().map(Filter::condition),
                                feeds.stream()
                                        .map(feed -> states.get(feed.state())
                                                .aggregation()
                                                .argument()))
                        .flatMap(expression -> expression.inputs().stream())
                        .noneMatch(input -> references.contains(input.path().first()));
    }

    private boolean groupsAndFilters(CuboidView view, FilteredSegment facts) {
        for (Expression key : groupBy) {
            if (!view.determines(key) && !readsOnlyNewColumns(key, facts.segment())) {
                return false;
            }
        }
        for (Filter filter : facts.openFilters()) {
            if (!view.determines(filter.condition()) && !readsOnlyNewColumns(filter.condition(), facts.segment())) {
                return false;
            }
        }
        return true;
    }

    /** A column that was added after a month was archived is NULL in its facts, as it is in its aggregates. */
    private boolean readsOnlyNewColumns(Expression expression, Segment facts) {
        return facts.isOutline()
                && expression.inputs().stream()
                        .map(input -> table.column(input.path().first()))
                        .allMatch(
                                column -> !facts.file().hasColumn(column.field()) && Outlines.describes(facts, column));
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
