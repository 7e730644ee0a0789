package org.lamina.mdx.function;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.Tuples;

/** An expression whose rows are each answered by one of several others. */
final class Switch {
    /** Hands each expression that some rows of a block take, with those rows. */
    interface Router {
        void route(Block block, BiConsumer<Expr, int[]> taker);
    }

    private Switch() {}

    static Expr of(Call call, Category category, List<Tree> trees, Router router) {
        if (category.isScalar()) {
            return new ScalarExpr(category, call.reads(), block -> {
                Scalars values = new Scalars(block.size());
                router.route(
                        block, (expr, rows) -> values.scatter(rows, ((ScalarExpr) expr).evaluate(block.select(rows))));
                return values;
            });
        }
        return switch (category) {
            case SET ->
                call.toSet(
                        trees,
                        block -> collect(
                                router,
                                block,
                                new Tuples[block.size()],
                                (set, part) -> ((SetExpr) set).evaluate(part)));
            case TUPLE -> new TupleExpr(trees, call.reads(), block -> tuples(router, block), List.of());
            default ->
                new RefExpr(
                        category,
                        trees,
                        call.reads(),
                        block -> block.size() == 0 ? new long[0] : tuples(router, block)[0]);
        };
    }

    private static long[][] tuples(Router router, Block block) {
        return TupleExpr.columns(collect(router, block, new long[block.size()][], (expr, part) -> {
            long[][] columns = expr instanceof TupleExpr tuple
                    ? tuple.evaluate(part)
                    : new long[][] {((RefExpr) expr).evaluate(part)};
            return IntStream.range(0, part.size())
                    .mapToObj(row -> TupleExpr.tuple(columns, row))
                    .toArray(long[][]::new);
        }));
    }

    private static <T> T[] collect(Router router, Block block, T[] values, BiFunction<Expr, Block, T[]> evaluate) {
        router.route(block, (expr, rows) -> {
            T[] own = evaluate.apply(expr, block.select(rows));
            for (int i = 0; i < rows.length; i++) {
                values[rows[i]] = own[i];
            }
        });
        return values;
    }
}
