package org.lamina.engine.query;

import org.lamina.store.snapshot.Snapshot;

/**
 * Everything that a statement runs with. Its caller keeps the snapshot pinned until it has read the result.
 *
 * @param memoryLimit bytes that one engine query may use for its groups
 */
public record QueryContext(Snapshot snapshot, boolean useAggregates, long memoryLimit, Cancellation cancellation) {
    /** Aggregates on, and half the heap. */
    public static QueryContext on(Snapshot snapshot) {
        return new QueryContext(snapshot, true, Runtime.getRuntime().maxMemory() / 2, new Cancellation());
    }

    public QueryContext withAggregates(boolean use) {
        return new QueryContext(snapshot, use, memoryLimit, cancellation);
    }

    public QueryContext withCancellation(Cancellation other) {
        return new QueryContext(snapshot, useAggregates, memoryLimit, other);
    }
}
