package org.lamina.mdx.space;

import java.util.List;
import org.lamina.semantic.Restriction;

/** Keeps the facts under some tuples of stored members. For {@code narrows}, see {@link Restriction}. */
public record Filter(TupleList tuples, boolean narrows) {
    public static Filter at(TupleList tuples) {
        return new Filter(tuples, false);
    }

    public static Filter within(TupleList tuples) {
        return new Filter(tuples, true);
    }

    public Restriction restriction() {
        return new Restriction(
                tuples.trees().stream().map(Tree::view).toList(), List.of(tuples.plainColumns()), narrows);
    }
}
