package org.lamina.mdx.eval;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;

/**
 * Gives a set for each row. Rows whose sets are known to be equal hold the same object.
 *
 * @param cursor if the set has a name, by which an iteration over it can be asked where it stands
 * @param isListing whether it only names members, or those of a level or a parent, and asks for no order
 */
public record SetExpr(
        List<Tree> trees, BitSet reads, Function<Block, Tuples[]> body, Optional<Cursor> cursor, boolean isListing)
        implements Expr {
    public SetExpr(List<Tree> trees, BitSet reads, Function<Block, Tuples[]> body) {
        this(trees, reads, body, Optional.empty(), false);
    }

    public static Tuples[] repeat(Tuples set, int rows) {
        Tuples[] sets = new Tuples[rows];
        Arrays.fill(sets, set);
        return sets;
    }

    public static TupleList[] lists(Tuples[] sets) {
        return Arrays.stream(sets).map(Tuples::list).toArray(TupleList[]::new);
    }

    /** The same set, but iterations over it do not move the cursor of its name. */
    public SetExpr unnamed() {
        return new SetExpr(trees, reads, body, Optional.empty(), isListing);
    }

    public SetExpr named(Cursor name) {
        return new SetExpr(trees, reads, body, Optional.of(name), isListing);
    }

    public SetExpr listing(boolean is) {
        return new SetExpr(trees, reads, body, cursor, is);
    }

    @Override
    public Category category() {
        return Category.SET;
    }

    public Tuples[] evaluate(Block block) {
        return block.size() == 0 ? new Tuples[0] : body.apply(block);
    }

    public TupleList[] lists(Block block) {
        return lists(evaluate(block));
    }
}
