package org.lamina.engine.filter;

import java.nio.channels.Selector;
import java.util.function.IntFunction;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.expression.Evaluator;
import org.lamina.model.expression.Expression;
import org.lamina.store.segment.Segment;

/** Any condition, evaluated on each row that the other filters leave. */
record ExpressionFilter(Expression condition, Compiler compiler) implements Filter {
    /** Above any share, so that these run last and in the order written: one may guard the next against an error. */
    private static final double LAST = 2;

    @Override
    public double selectivity() {
        return LAST;
    }

    @Override
    public Verdict judge(Segment segment) {
        return Verdict.SOME;
    }

    @Override
    public IntFunction<Verdict> blockJudge(Segment segment) {
        return block -> Verdict.SOME;
    }

    @Override
    public Selector newSelector() {
        Evaluator evaluator = compiler.compile(condition);
        return rows -> {
            long[] truths = evaluator.evaluate(rows);
            byte[] marks = rows.marks();
            for (int i = 0, count = rows.count(); i < count; i++) {
                // NULL is even, like false.
                marks[i] = (byte) (truths[i] & 1);
            }
            rows.keepMarked();
        };
    }
}
