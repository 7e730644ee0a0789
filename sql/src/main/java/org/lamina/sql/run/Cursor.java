package org.lamina.sql.run;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.RowCursor;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;

/** Rows, computed as they are read. */
@FunctionalInterface
public interface Cursor {
    /** The next row, which nobody changes afterwards, or null after the last and from then on. */
    @Nullable
    Object @Nullable [] next();

    static Cursor over(Iterable<@Nullable Object[]> rows) {
        Iterator<@Nullable Object[]> each = rows.iterator();
        return () -> each.hasNext() ? each.next() : null;
    }

    /** The rows of each cursor in turn, which is opened when the one before has ended. */
    static Cursor chain(List<Supplier<Cursor>> cursors) {
        Iterator<Supplier<Cursor>> waiting = cursors.iterator();
        Cursor[] current = {() -> null};
        return () -> {
            @Nullable Object[] row = current[0].next();
            while (row == null && waiting.hasNext()) {
                current[0] = waiting.next().get();
                row = current[0].next();
            }
            return row;
        };
    }

    /** The same rows as the engine's columns, if they need no more work. Read them in one way only. */
    default Optional<RowCursor> batches() {
        return Optional.empty();
    }

    /** Rows of the terms, from these rows of the layout. */
    default Cursor select(List<Term> terms, List<Term> layout) {
        return map(Evaluators.row(terms, layout));
    }

    default Cursor map(UnaryOperator<@Nullable Object[]> mapping) {
        return () -> {
            @Nullable Object[] row = next();
            return row == null ? null : mapping.apply(row);
        };
    }

    default Cursor filter(Predicate<@Nullable Object[]> test) {
        return () -> {
            @Nullable Object[] row = next();
            while (row != null && !test.test(row)) {
                row = next();
            }
            return row;
        };
    }

    /** At most {@code fetch} rows, after the first {@code offset}. */
    default Cursor cut(long offset, long fetch) {
        long[] seen = {0};
        Cursor rest = filter(row -> seen[0]++ >= offset);
        return () -> Math.max(0, seen[0] - offset) < fetch ? rest.next() : null;
    }

    default void forEach(Consumer<@Nullable Object[]> action) {
        for (@Nullable Object[] row = next(); row != null; row = next()) {
            action.accept(row);
        }
    }
}
