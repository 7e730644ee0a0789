package org.lamina.mdx.space;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** An MDX set. One that may be too large to list stays a description until something needs its tuples. */
public sealed interface Tuples permits TupleList, Product, Deferred {
    /** The most tuples that a set may be listed with. */
    int MAX_SIZE = 10_000_000;

    /** None for a set that is empty and names no hierarchy. */
    List<Tree> trees();

    /** At least the number of tuples, found without listing them. */
    double sizeBound();

    TupleList list();

    /** The lists whose cross join this is. */
    default List<TupleList> factors() {
        return List.of(list());
    }

    default double count() {
        return list().size();
    }

    /** At most so many tuples, from a position on. */
    default TupleList slice(long from, long count) {
        TupleList all = list();
        int start = (int) Math.min(from, all.size());
        return all.select(IntStream.range(start, start + (int) Math.min(count, all.size() - start))
                .toArray());
    }

    static int checkSize(double size) {
        if (size > MAX_SIZE) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "A set would hold %,.0f tuples, and the limit is %,d. NON EMPTY or NonEmpty keeps a cross"
                                    + " join of stored measures to the tuples that have facts.",
                            size,
                            MAX_SIZE));
        }
        return (int) size;
    }

    /** How many tuples a slice has, which is fewer than asked for at the end of the set. */
    default int sliceSize(long from, long count) {
        return checkSize(Math.max(0, Math.min((double) count, count() - (double) from)));
    }
}
