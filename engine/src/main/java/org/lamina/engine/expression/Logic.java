package org.lamina.engine.expression;

import java.util.Arrays;
import java.util.List;
import org.lamina.model.expression.Operator;
import org.lamina.store.file.StoredValues;

/** Conditions and choices. Each computes a later operand only for the rows that need it, so a guard prevents an error. */
final class Logic {
    private Logic() {}

    static Evaluator isNull(Evaluator operand) {
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            long[] values = operand.evaluate(rows);
            for (int i = 0; i < rows.count(); i++) {
                out[i] = values[i] == StoredValues.NULL ? 1 : 0;
            }
            return out;
        };
    }

    static Evaluator connect(Operator connective, List<Evaluator> operands) {
        long deciding = connective == Operator.AND ? 0 : 1;
        long[] out = new long[Rows.CAPACITY];
        Subset open = new Subset();
        return rows -> {
            Arrays.fill(out, 0, rows.count(), 1 - deciding);
            open.setAll(rows);
            for (Evaluator operand : operands) {
                long[] truths = open.evaluate(operand, rows);
                int kept = 0;
                for (int i = 0; i < open.count; i++) {
                    int place = open.places[i];
                    out[place] = truths[i] == 1 - deciding ? out[place] : truths[i];
                    open.places[kept] = place;
                    kept += truths[i] == deciding ? 0 : 1;
                }
                open.count = kept;
            }
            return out;
        };
    }

    static Evaluator choose(List<Evaluator> operands) {
        long[] out = new long[Rows.CAPACITY];
        Subset open = new Subset();
        Subset chosen = new Subset();
        return rows -> {
            open.setAll(rows);
            for (int condition = 0; condition + 1 < operands.size(); condition += 2) {
                open.moveTrue(open.evaluate(operands.get(condition), rows), chosen);
                chosen.evaluateInto(operands.get(condition + 1), rows, out);
            }
            open.evaluateInto(operands.getLast(), rows, out);
            return out;
        };
    }

    /** Some of a block's rows, by their places in it. */
    private static final class Subset {
        final int[] places = new int[Rows.CAPACITY];
        int count;
        private final Rows part = new Rows();

        void setAll(Rows rows) {
            count = rows.count();
            for (int i = 0; i < count; i++) {
                places[i] = i;
            }
        }

        void moveTrue(long[] truths, Subset target) {
            int kept = 0;
            int moved = 0;
            for (int i = 0; i < count; i++) {
                int isTrue = truths[i] == 1 ? 1 : 0;
                target.places[moved] = places[i];
                places[kept] = places[i];
                moved += isTrue;
                kept += 1 - isTrue;
            }
            count = kept;
            target.count = moved;
        }

        long[] evaluate(Evaluator evaluator, Rows whole) {
            if (count == whole.count()) {
                return evaluator.evaluate(whole);
            }

            part.setSubset(whole, places, count);
            return evaluator.evaluate(part);
        }

        void evaluateInto(Evaluator evaluator, Rows whole, long[] out) {
            long[] values = evaluate(evaluator, whole);
            for (int i = 0; i < count; i++) {
                out[places[i]] = values[i];
            }
        }
    }
}
