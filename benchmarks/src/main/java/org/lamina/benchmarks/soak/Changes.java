package org.lamina.benchmarks.soak;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.benchmarks.BenchmarkFailure;
import org.lamina.benchmarks.peer.Answer;

/** The loads, one after the other, and the answers that a query may get while they go on. */
final class Changes implements Duty {
    private final Shop shop;

    /** The answers before the first step, and after each one that has been handed out. */
    private final List<List<Answer>> states = new ArrayList<>();

    private int earliestAllowed;
    private @Nullable Step current;

    Changes(Shop shop) throws SQLException {
        this.shop = shop;
        states.add(shop.answers());
    }

    @Override
    public synchronized Step current() throws IOException, SQLException {
        if (current == null) {
            current = shop.anyChange();
            states.add(shop.answers());
        }
        return current;
    }

    @Override
    public synchronized void done() {
        current = null;
        earliestAllowed = states.size() - 1;
    }

    /** A query that starts now has to see at least this state: its step was acknowledged, or a query has seen it. */
    synchronized int earliestAllowed() {
        return earliestAllowed;
    }

    /** Fails unless one of the states from the given one on gives this answer to one of the shop's queries. */
    synchronized void check(int query, Answer answer, int earliest) {
        for (int state = earliest; state < states.size(); state++) {
            if (answer.hasRowsOf(states.get(state).get(query))) {
                earliestAllowed = Math.max(earliestAllowed, state);
                return;
            }
        }
        throw new BenchmarkFailure(
                "No state after %d to %d steps gives this answer to:%n%s%nLamina has %s%nThe first has %s"
                        .formatted(
                                earliest,
                                states.size() - 1,
                                Shop.QUERIES.get(query),
                                answer.sorted(),
                                states.get(earliest).get(query).sorted()));
    }
}
