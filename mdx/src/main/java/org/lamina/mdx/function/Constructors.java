package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.SET;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.space.Deferred;
import org.lamina.mdx.space.Existence;
import org.lamina.mdx.space.Product;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Notation;

/** Tuples, sets and cross joins. */
final class Constructors {
    private Constructors() {}

    static void define(FunctionTable table) {
        table.define(
                Notation.SPECIAL,
                "{}",
                "set?...",
                SET,
                "The given members, tuples and sets, one after the other.",
                Constructors::braces);
        table.define(
                Notation.SPECIAL,
                "()",
                "tuple...",
                Category.TUPLE,
                "A tuple of members of different hierarchies.",
                Constructors::tuple);
        table.define(Notation.SPECIAL, "()", "set...", SET, "The cross join of sets.", Constructors::crossJoin);
        table.function(
                "Crossjoin",
                "set, set...",
                SET,
                "Every tuple of one set with every tuple of the next.",
                Constructors::crossJoin);
        table.infix("*", "set, set", SET, "The cross join of two sets.", Constructors::crossJoin);
        table.function(
                "Generate",
                "set, set, ALL?",
                SET,
                "The second set for each tuple of the first, without repeats unless ALL is given.",
                Constructors::generate);
        table.function(
                "Generate",
                "set, value, text?",
                Category.TEXT,
                "A text for each tuple of a set, joined by a separator.",
                Constructors::generateText);
    }

    static SetExpr crossJoin(Call call) {
        List<SetExpr> sets =
                IntStream.range(0, call.count()).mapToObj(call::set).toList();
        Existence existence = call.evaluation().existence();
        return combine(call, sets, joinedTrees(call, sets), existence::crossJoin)
                .listing(!call.name().equals("*") && sets.stream().allMatch(SetExpr::isListing));
    }

    /** A set made of each row's value of several others. */
    static SetExpr combine(Call call, List<SetExpr> sets, List<Tree> trees, Function<List<Tuples>, Tuples> operation) {
        return call.toSet(trees, block -> {
            List<Tuples[]> values =
                    sets.stream().map(set -> set.evaluate(block)).toList();
            return IntStream.range(0, block.size())
                    .mapToObj(row -> operation.apply(
                            values.stream().map(value -> value[row]).toList()))
                    .toArray(Tuples[]::new);
        });
    }

    private static SetExpr braces(Call call) {
        List<SetExpr> sets =
                IntStream.range(0, call.count()).mapToObj(call::set).toList();
        return sets.size() == 1
                ? sets.get(0).unnamed()
                : combine(call, sets, call.commonTrees(sets), Deferred::concat)
                        .listing(IntStream.range(0, sets.size())
                                .allMatch(
                                        index -> sets.get(index).isListing() && call.wasGiven(index, Category.MEMBER)));
    }

    private static TupleExpr tuple(Call call) {
        List<TupleExpr> tuples =
                IntStream.range(0, call.count()).mapToObj(call::tuple).toList();
        List<Tree> trees = joinedTrees(call, tuples);
        if (tuples.stream().noneMatch(tuple -> tuple.parts().isEmpty())) {
            return TupleExpr.of(
                    tuples.stream().flatMap(tuple -> tuple.parts().stream()).toList());
        }
        return new TupleExpr(
                trees,
                call.reads(),
                block -> tuples.stream()
                        .flatMap(tuple -> Arrays.stream(tuple.evaluate(block)))
                        .toArray(long[][]::new),
                List.of());
    }

    private static List<Tree> joinedTrees(Call call, List<? extends Expr> parts) {
        Set<Tree> trees = new LinkedHashSet<>();
        for (Expr part : parts) {
            for (Tree tree : part.trees()) {
                if (!trees.add(tree)) {
                    throw call.error(Product.repeated(tree));
                }
            }
        }
        return parts.stream().anyMatch(part -> part.trees().isEmpty()) ? List.of() : List.copyOf(trees);
    }

    private static SetExpr generate(Call call) {
        SetExpr outer = call.set(0);
        SetExpr inner = call.over(outer, (SetExpr) call.peek(1));
        boolean all = call.hasSymbol("ALL");
        return call.toSet(inner.trees(), block -> {
            Tuples[] results = new Tuples[block.size()];
            call.walk(outer).each(block, outer.lists(block), inner::lists, (row, tuples, parts, start) -> {
                TupleList joined = TupleList.concat(Arrays.asList(parts).subList(start, start + tuples.size()));
                results[row] = all ? joined : joined.distinct();
            });
            return results;
        });
    }

    private static ScalarExpr generateText(Call call) {
        SetExpr set = call.set(0);
        ScalarExpr text = call.over(set, 1);
        ScalarExpr separator = call.scalar(2, "");
        return call.toScalar(block -> {
                    Scalars results = new Scalars(block.size());
                    Scalars separators = separator.evaluate(block);
                    call.walk(set).each(block, set.lists(block), text::evaluate, (row, tuples, texts, start) -> {
                        StringJoiner joined = new StringJoiner(separators.text(row));
                        for (int part = start; part < start + tuples.size(); part++) {
                            Arithmetic.checkLength(joined.add(texts.text(part)).length());
                        }
                        results.set(row, joined.toString());
                    });
                    return results;
                })
                .shared();
    }
}
