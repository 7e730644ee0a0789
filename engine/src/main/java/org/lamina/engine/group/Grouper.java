package org.lamina.engine.group;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lamina.engine.expression.Evaluator;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.expression.SegmentSource;
import org.lamina.engine.query.MemoryBudget;

/** One thread's groups and their running values. */
public final class Grouper {
    /**
     * A state to feed from a segment.
     *
     * @param state its place in the grouper's list
     * @param fromPartials whether the segment is an aggregate that holds the state, or has rows to evaluate it on
     */
    public record Feed(int state, boolean fromPartials) {}

    private final List<State> states;
    private final KeyReader keyReader;
    private final int width;
    private final GroupTable table;
    private final List<Accumulator> accumulators;
    private final Map<Integer, Evaluator> evaluators = new HashMap<>();
    private final MemoryBudget budget;
    private final int[] groups = new int[Rows.CAPACITY];
    private final long[] partials = new long[Rows.CAPACITY];
    private int capacity;

    public Grouper(GroupKeys keys, List<State> states, long expectedRows, MemoryBudget budget) {
        this.states = states;
        this.keyReader = keys.newReader();
        this.width = keys.width();
        this.table = GroupTable.of(keys, expectedRows, budget);
        this.accumulators = states.stream()
                .map(state -> state.newAccumulator(expectedRows, budget))
                .toList();
        this.budget = budget;
        makeRoom();
    }

    public GroupTable table() {
        return table;
    }

    public Accumulator accumulator(int state) {
        return accumulators.get(state);
    }

    public void add(Rows rows, List<Feed> feeds) {
        boolean oneGroup = keyReader.read(rows);
        table.number(keyReader.words(), oneGroup ? 1 : rows.count(), groups);
        int first = groups[0];
        makeRoom();
        for (Feed feed : feeds) {
            State state = states.get(feed.state());
            if (feed.fromPartials()) {
                rows.read(SegmentSource.of(rows).file().column(state.field()), partials);
                if (oneGroup) {
                    Arrays.fill(groups, 0, rows.count(), first);
                }
                accumulator(feed.state()).addPartials(groups, partials, rows.count());
                continue;
            }
            long[] values = evaluators
                    .computeIfAbsent(feed.state(), _ -> state.newEvaluator())
                    .evaluate(rows);
            if (oneGroup) {
                accumulator(feed.state()).addToOne(first, groups, values, rows.count());
            } else {
                accumulator(feed.state()).add(groups, values, rows.count());
            }
        }
    }

    /** Adds what another thread has gathered. */
    public void absorb(Grouper other) {
        int[] groupOfOther = new int[other.table.size()];
        long[][] words = new long[width][Math.min(Rows.CAPACITY, groupOfOther.length)];
        for (int from = 0; from < groupOfOther.length; from += Rows.CAPACITY) {
            int count = Math.min(Rows.CAPACITY, groupOfOther.length - from);
            for (int word = 0; word < width; word++) {
                for (int i = 0; i < count; i++) {
                    words[word][i] = other.table.word(from + i, word);
                }
            }
            table.number(words, count, groups);
            System.arraycopy(groups, 0, groupOfOther, from, count);
        }
        makeRoom();
        for (int state = 0; state < states.size(); state++) {
            accumulator(state).absorb(other.accumulator(state), groupOfOther);
        }
    }

    private void makeRoom() {
        if (table.size() > capacity) {
            int larger = Math.max(table.size(), capacity + capacity / 2);
            budget.reserve((long) (larger - capacity) * accumulators.size() * Accumulator.BYTES_PER_GROUP);
            accumulators.forEach(accumulator -> accumulator.grow(larger));
            capacity = larger;
        }
    }
}
