package org.lamina.mdx.eval;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;

/**
 * Gives a member, level, hierarchy or dimension for each row, as a {@link Ref}.
 *
 * @param isCurrentMember whether it is no more than the current member of its tree
 */
public record RefExpr(
        Category category,
        List<Tree> trees,
        BitSet reads,
        Function<Block, long[]> body,
        OptionalLong constant,
        boolean isCurrentMember)
        implements Expr {
    public RefExpr(Category category, List<Tree> trees, BitSet reads, Function<Block, long[]> body) {
        this(category, trees, reads, body, OptionalLong.empty(), false);
    }

    public static RefExpr constant(Category category, Tree tree, int number) {
        return constant(category, List.of(tree), Ref.of(tree, number));
    }

    public static RefExpr nothing(Category category) {
        return constant(category, List.of(), Ref.NULL);
    }

    public static RefExpr currentMember(Tree tree) {
        BitSet reads = new BitSet();
        reads.set(tree.index());
        Function<Block, long[]> body = block -> {
            long[] members = new long[block.size()];
            Arrays.setAll(members, row -> Ref.of(tree, block.get(tree.index(), row)));
            return members;
        };
        return new RefExpr(Category.MEMBER, List.of(tree), reads, body, OptionalLong.empty(), true);
    }

    private static RefExpr constant(Category category, List<Tree> trees, long ref) {
        Function<Block, long[]> body = block -> {
            long[] refs = new long[block.size()];
            Arrays.fill(refs, ref);
            return refs;
        };
        return new RefExpr(category, trees, new BitSet(), body, OptionalLong.of(ref), false);
    }

    /** The caller may change the result. */
    public long[] evaluate(Block block) {
        return body.apply(block);
    }

    public Optional<Tree> tree() {
        return trees.stream().findFirst();
    }
}
