package org.lamina.mdx.eval;

import java.util.List;
import java.util.function.Function;

/** Tells, without evaluating an expression, which facts there must be for it to have some outcome. */
public interface Sparsity {
    Sparsity UNKNOWN = (probe, outcome) -> Support.EVERYWHERE;

    /** Of an expression that is always empty. */
    Sparsity EMPTY = present(probe -> Support.NOWHERE);

    /** What a caller is looking for. An empty value counts as false. */
    enum Outcome {
        PRESENT,
        TRUE,
        FALSE
    }

    Support where(Probe probe, Outcome outcome);

    /** Of a value that is empty outside a support. */
    static Sparsity present(Function<Probe, Support> support) {
        return (probe, outcome) -> outcome == Outcome.FALSE ? Support.EVERYWHERE : support.apply(probe);
    }

    /** Of a value that is empty where all of some others are. */
    static Sparsity anyOf(List<ScalarExpr> values) {
        return present(probe -> values.stream().map(probe::present).reduce(Support.NOWHERE, Support::or));
    }

    /** Of a value that is empty where any of some others is. */
    static Sparsity allOf(List<ScalarExpr> values) {
        return present(probe -> values.stream().map(probe::present).reduce(Support.EVERYWHERE, Support::and));
    }

    /** Of a condition that has the given outcome only within a support. */
    static Sparsity only(Outcome rare, Function<Probe, Support> support) {
        return (probe, outcome) -> outcome == rare ? support.apply(probe) : Support.EVERYWHERE;
    }
}
