package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * Every combination of the parts' rows that meets the conditions, and what is computed from each. The order of joins and
 * the nesting of subqueries that a statement was written with leave no trace here.
 */
public record Block(List<Part> parts, List<Term> conditions, List<Term> outputs) {
    /**
     * A source in a block.
     *
     * @param on for the right side of a left join, what its rows must meet; without such a row its fields are NULL
     */
    public record Part(Source source, Optional<List<Term>> on) {
        public static Part inner(Source source) {
            return new Part(source, Optional.empty());
        }

        public int id() {
            return source.id();
        }

        public boolean isOptional() {
            return on.isPresent();
        }
    }

    public static Block of(Source source, List<Term> outputs) {
        return new Block(List.of(Part.inner(source)), List.of(), outputs);
    }

    public Block where(List<Term> more) {
        return more.isEmpty() ? this : new Block(parts, concat(conditions, more), outputs);
    }

    public Block select(List<Term> others) {
        return new Block(parts, conditions, others);
    }

    /** Every row of this block with every row of the other. */
    Block times(Block other) {
        return new Block(
                concat(parts, other.parts), concat(conditions, other.conditions), concat(outputs, other.outputs));
    }

    /** Whether a condition is false whatever the rows, as when a tool asks only for the columns. */
    public boolean isEmpty() {
        return conditions.contains(Terms.FALSE);
    }

    /** The one source, if there are no more. */
    public Optional<Source> soleSource() {
        return parts.size() == 1 ? Optional.of(parts.get(0).source()) : Optional.empty();
    }

    /** This block with each field replaced, wherever it is used. */
    Block replace(Function<Term.Field, Term> replacement) {
        List<Part> replaced = new ArrayList<>();
        parts.forEach(part ->
                replaced.add(new Part(part.source(), part.on().map(on -> Terms.replace(on, replacement)))));
        return new Block(replaced, Terms.replace(conditions, replacement), Terms.replace(outputs, replacement));
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
