package org.lamina.engine.expression;

import java.util.Arrays;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/** A compiled expression. It owns its buffers, so each thread has its own. */
@FunctionalInterface
public interface Evaluator {
    /**
     * One {@link StoredValues} long for each row; text is a code of the expression's {@link Decoder}. The array is the
     * evaluator's, and holds the values until its next call.
     */
    long[] evaluate(Rows rows);

    /** A column as segments hold it. */
    static Evaluator raw(StoredColumn column) {
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            rows.source().read(column, rows, out);
            return out;
        };
    }

    /** A coded column's codes, with NULL for 0. */
    static Evaluator codes(StoredColumn column) {
        Evaluator raw = raw(column);
        return rows -> {
            long[] codes = raw.evaluate(rows);
            for (int i = 0, count = rows.count(); i < count; i++) {
                codes[i] = codes[i] == 0 ? StoredValues.NULL : codes[i];
            }
            return codes;
        };
    }

    static Evaluator constant(long value) {
        long[] out = new long[Rows.CAPACITY];
        Arrays.fill(out, value);
        return rows -> out;
    }

    /** Applies a function to each value that is not NULL. */
    default Evaluator map(LongUnaryOperator function) {
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            long[] in = evaluate(rows);
            for (int i = 0; i < rows.count(); i++) {
                out[i] = in[i] == StoredValues.NULL ? in[i] : function.applyAsLong(in[i]);
            }
            return out;
        };
    }

    /** Applies a function to each pair of values of which neither is NULL. */
    default Evaluator combine(Evaluator other, LongBinaryOperator function) {
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            long[] left = evaluate(rows);
            long[] right = other.evaluate(rows);
            for (int i = 0; i < rows.count(); i++) {
                out[i] = (left[i] == StoredValues.NULL || right[i] == StoredValues.NULL)
                        ? StoredValues.NULL
                        : function.applyAsLong(left[i], right[i]);
            }
            return out;
        };
    }
}
