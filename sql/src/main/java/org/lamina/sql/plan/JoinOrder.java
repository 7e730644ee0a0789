package org.lamina.sql.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rel.core.JoinRelType;
import org.lamina.sql.block.Block;
import org.lamina.sql.block.Source;
import org.lamina.sql.run.HashJoin;
import org.lamina.sql.run.JoinKeys;
import org.lamina.sql.run.Step;
import org.lamina.sql.term.Term;
import org.lamina.store.snapshot.Snapshot;

/**
 * Joins the parts of a block. The largest streams, and the others are held in memory, those that an equality ties to the
 * rows so far first. Each condition is applied as early as it can be.
 */
final class JoinOrder {
    /** A guess at how many rows make one group. */
    private static final int ROWS_PER_GROUP = 100;

    private final Planner planner;
    private final List<Block.Part> waiting;
    private final List<Term> open;
    private final List<Term> used;

    /** The conditions that each part's rows must meet by themselves, and those of a left join that need its left side. */
    private final Map<Integer, List<Term>> own = new HashMap<>();

    private final Map<Integer, List<Term>> outer = new HashMap<>();
    private final Set<Integer> joined = new HashSet<>();

    /** Reads a part: its rows that meet the conditions, with what the terms use of it. */
    interface Reader {
        Step read(Source source, List<Term> conditions, List<Term> used);
    }

    JoinOrder(Planner planner, Block block, List<Term> needed) {
        this.planner = planner;
        this.waiting = new ArrayList<>(block.parts());
        this.open = new ArrayList<>(block.conditions());
        this.used = new ArrayList<>(needed);
        for (Block.Part part : waiting) {
            List<Term> on = new ArrayList<>(part.on().orElse(List.of()));
            own.put(
                    part.id(),
                    take(part.isOptional() ? on : open, each -> each.readsOnly(part.id()) && !each.isRandom()));
            outer.put(part.id(), on);
            used.addAll(on);
        }
        used.addAll(open);
    }

    /** About how many rows a source has. */
    static double size(Source source, Snapshot snapshot) {
        if (source instanceof Source.Stored stored) {
            return (double) snapshot.table(stored.table().name()).rows();
        }
        if (source instanceof Source.Derived derived) {
            return Math.min((double) derived.fetch(), size(derived.input(), snapshot));
        }
        if (source instanceof Source.Grouped grouped) {
            return grouped.keys().isEmpty() ? 1 : size(grouped.input(), snapshot) / ROWS_PER_GROUP;
        }
        if (source instanceof Source.Combined combined) {
            return combined.inputs().stream()
                    .mapToDouble(input -> size(input, snapshot))
                    .sum();
        }
        if (source instanceof Source.FullJoin join) {
            return size(join.left(), snapshot) + size(join.right(), snapshot);
        }
        return source instanceof Source.Windowed windowed ? size(windowed.input(), snapshot) : 1;
    }

    private static double size(Block block, Snapshot snapshot) {
        return block.parts().stream()
                .mapToDouble(part -> size(part.source(), snapshot))
                .max()
                .orElseThrow();
    }

    Step plan() {
        return plan(planner::read);
    }

    Step plan(Reader reader) {
        Block.Part first = waiting.stream()
                .filter(part -> !part.isOptional())
                .max(bySize(planner))
                .orElseThrow();
        Step rows = add(first, reader);
        while (!waiting.isEmpty()) {
            Block.Part next = waiting.stream()
                    .filter(part -> conditionsOf(outer, part).stream().allMatch(on -> isReady(on, part)))
                    .min(Comparator.comparing(this::lacksKey).thenComparing(bySize(planner)))
                    .orElseThrow();
            Step right = add(next, reader);
            rows = next.isOptional()
                    ? HashJoin.of(
                                    rows,
                                    right,
                                    JoinKeys.of(conditionsOf(outer, next), next.id()),
                                    JoinRelType.LEFT,
                                    planner.allowance)
                            .where(takeReady(next))
                    : HashJoin.of(
                            rows, right, JoinKeys.of(takeReady(next), next.id()), JoinRelType.INNER, planner.allowance);
        }
        return rows.where(open);
    }

    static Comparator<Block.Part> bySize(Planner planner) {
        return Comparator.comparingDouble(
                part -> size(part.source(), planner.engine.context().snapshot()));
    }

    private Step add(Block.Part part, Reader reader) {
        waiting.removeIf(each -> each.id() == part.id());
        joined.add(part.id());
        return reader.read(part.source(), conditionsOf(own, part), used);
    }

    private boolean lacksKey(Block.Part part) {
        List<Term> conditions = part.isOptional()
                ? conditionsOf(outer, part)
                : open.stream().filter(each -> isReady(each, part)).toList();
        return JoinKeys.of(conditions, part.id()).left().isEmpty();
    }

    private List<Term> takeReady(Block.Part part) {
        return take(open, condition -> isReady(condition, part) && !condition.isRandom());
    }

    private boolean isReady(Term condition, Block.Part next) {
        return condition.readsOnly(source -> source == next.id() || joined.contains(source));
    }

    private static List<Term> conditionsOf(Map<Integer, List<Term>> conditions, Block.Part part) {
        return requireNonNull(conditions.get(part.id()));
    }

    private static List<Term> take(List<Term> conditions, Predicate<Term> test) {
        List<Term> taken = conditions.stream().filter(test).toList();
        conditions.removeIf(test);
        return taken;
    }
}
