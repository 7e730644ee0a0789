package org.lamina.sql.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;

/**
 * One step of a plan.
 *
 * @param label says what it does, for EXPLAIN
 * @param layout the terms whose values its rows hold
 */
public record Step(Supplier<String> label, List<Step> inputs, List<Term> layout, Supplier<Cursor> rows) {
    /** The same rows under other names. */
    public Step as(List<Term> names) {
        return new Step(label, inputs, names, rows);
    }

    /** Rows of exactly these terms. */
    public Step select(List<Term> terms) {
        return terms.equals(layout)
                ? this
                : new Step(label, inputs, terms, () -> rows.get().select(terms, layout));
    }

    public Step where(List<Term> conditions) {
        if (conditions.isEmpty()) {
            return this;
        }
        return then(() -> "Filter " + conditions, input -> input.filter(test(conditions, layout)));
    }

    /** A step that reads this one and keeps its layout. */
    public Step then(Supplier<String> next, UnaryOperator<Cursor> work) {
        return new Step(next, List.of(this), layout, () -> work.apply(rows.get()));
    }

    /** This step and, indented, those that it reads. */
    public List<String> describe() {
        List<String> lines = new ArrayList<>(label.get().lines().toList());
        inputs.forEach(input -> input.describe().forEach(line -> lines.add("  " + line)));
        return lines;
    }

    /** Tries the conditions in their order, and stops at the first that is not true. */
    static Predicate<@Nullable Object[]> test(List<Term> conditions, List<Term> layout) {
        List<Term.Body> tests = conditions.stream()
                .map(condition -> Evaluators.of(condition, layout))
                .toList();
        return row -> {
            for (Term.Body test : tests) {
                if (!Objects.equals(test.apply(row), true)) {
                    return false;
                }
            }
            return true;
        };
    }
}
