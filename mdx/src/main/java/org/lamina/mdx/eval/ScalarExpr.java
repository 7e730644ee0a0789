package org.lamina.mdx.eval;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.space.Tree;
import org.lamina.semantic.RowGroups;

/**
 * Gives a number, text, a date, true or false.
 *
 * @param isLiteral whether it is written out in the statement, so that it can be read while binding
 */
public record ScalarExpr(
        Category category, BitSet reads, Function<Block, Scalars> body, Sparsity sparsity, boolean isLiteral)
        implements Expr {
    private static final int MAX_ROWS = 1 << 21;

    public ScalarExpr(Category category, BitSet reads, Function<Block, Scalars> body) {
        this(category, reads, body, Sparsity.UNKNOWN, false);
    }

    public static ScalarExpr literal(@Nullable Object value) {
        Sparsity sparsity = value == null ? Sparsity.EMPTY : Sparsity.UNKNOWN;
        return new ScalarExpr(
                categoryOf(value), new BitSet(), block -> Scalars.repeat(value, block.size()), sparsity, true);
    }

    public ScalarExpr withSparsity(Sparsity known) {
        return new ScalarExpr(category, reads, body, known, isLiteral);
    }

    public @Nullable Object literal() {
        return evaluate(Block.of(new int[0])).value(0);
    }

    /** The caller may change the result. */
    public Scalars evaluate(Block block) {
        if (block.size() > 0 && block.size() <= MAX_ROWS) {
            return body.apply(block);
        }
        Scalars values = new Scalars(block.size());
        for (int from = 0; from < block.size(); from += MAX_ROWS) {
            values.paste(from, body.apply(block.range(from, Math.min(block.size(), from + MAX_ROWS))));
        }
        return values;
    }

    /** The same expression, computed once for all rows that agree in what it reads. */
    public ScalarExpr shared() {
        Function<Block, Scalars> once = block -> {
            RowGroups groups = block.groupBy(reads);
            return groups.count() == block.size()
                    ? body.apply(block)
                    : body.apply(block.select(groups.firstRows())).select(groups.groupOfRow());
        };
        return new ScalarExpr(category, reads, once, sparsity, isLiteral);
    }

    @Override
    public List<Tree> trees() {
        return List.of();
    }

    private static Category categoryOf(@Nullable Object value) {
        if (value instanceof Number) {
            return Category.NUMBER;
        }
        if (value instanceof String) {
            return Category.TEXT;
        }
        if (value instanceof Boolean) {
            return Category.LOGICAL;
        }
        return value == null ? Category.NULL : Category.DATE;
    }
}
