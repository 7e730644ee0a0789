package org.lamina.engine.query;

import org.lamina.store.snapshot.Snapshot;

/**
 * Everything that a statement runs with. Its caller keeps the snapshot pinned until it has read the result.
 *
 * @param useCache whether a cube may give the cells that an earlier statement read from the same snapshot
 * @param memoryLimit bytes that one engine query may use for its groups
 */
public record QueryContext(
        Snapshot snapshot, boolean useAggregates, boolean useCache, long memoryLimit, Cancellation cancellation) {
    /** Aggregates and cache on, and half the heap. */
    public static QueryContext on(Snapshot snapshot) {
        return new QueryContext(snapshot, true, true, Runtime.getRuntime().maxMemory() / 2, new Cancellation());
    }

    public QueryContext withAggregates(boolean use) {
        return new QueryContext(snapshot, use, useCache, memoryLimit, cancellation);
    }

    public QueryContext withCache(boolean use) {
        return new QueryContext(snapshot, useAggregates, use, memoryLimit, cancellation);
    }

    public QueryContext withCancellation(Cancellation other) {
        return new QueryContext(snapshot, useAggregates, useCache, memoryLimit, other);
    }
}
