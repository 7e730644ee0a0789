package org.lamina.engine.expression;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.model.expression.Expression;

/** Tests rows against a set of tuples. */
final class Membership {
    private Membership() {}

    static Evaluator of(Expression.In in, List<Evaluator> operands, Compiler compiler) {
        int width = operands.size();
        // The tuples are in memory already, and larger there than here.
        KeyTable members = new KeyTable(width, new MemoryBudget(Long.MAX_VALUE));
        long[][] key = new long[width][1];
        for (List<@Nullable Object> tuple : in.tuples()) {
            boolean possible = true;
            for (int i = 0; i < width && possible; i++) {
                OptionalLong stored =
                        compiler.encode(tuple.get(i), in.operands().get(i));
                possible = stored.isPresent();
                key[i][0] = stored.orElse(0);
            }
            if (possible) {
                members.add(key, 0);
            }
        }
        long[][] values = new long[width][];
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            Arrays.setAll(values, i -> operands.get(i).evaluate(rows));
            for (int i = 0; i < rows.count(); i++) {
                out[i] = members.contains(values, i) ? 1 : 0;
            }
            return out;
        };
    }
}
