package org.lamina.model.expression;

/** How an {@link Aggregation} combines values. */
public enum Aggregator {
    SUM,
    COUNT,
    MIN,
    MAX,
    AVG,
    DISTINCT_COUNT
}
