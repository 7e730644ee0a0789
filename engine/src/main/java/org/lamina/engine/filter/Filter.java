package org.lamina.engine.filter;

import java.util.function.IntFunction;
import org.lamina.engine.expression.Rows;
import org.lamina.model.expression.Expression;
import org.lamina.store.segment.Segment;

/** One part of a query's condition. Threads share it, and each makes its own {@link Selector}. */
public sealed interface Filter permits ColumnFilter, ExpressionFilter {
    /** Narrows rows to those that pass. */
    @FunctionalInterface
    interface Selector {
        void select(Rows rows);
    }

    Expression condition();

    /** The share of rows that it is expected to pass. Filters run from the lowest. */
    double selectivity();

    Verdict judge(Segment segment);

    /** Verdicts on a segment's blocks, by their numbers. */
    IntFunction<Verdict> blockJudge(Segment segment);

    Selector newSelector();
}
