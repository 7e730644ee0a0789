package org.lamina.mdx.eval;

import java.util.BitSet;
import java.util.List;
import org.lamina.mdx.space.Tree;

/** An expression whose names and functions are resolved. */
public sealed interface Expr permits ScalarExpr, RefExpr, TupleExpr, SetExpr {
    Category category();

    /** The slots of a {@link Block} that its value can depend on. Do not change it. */
    BitSet reads();

    /** The trees of its members, if it has any and they are known before it is evaluated; else none. */
    List<Tree> trees();
}
