package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.VALUE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.Probe;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.Sparsity;
import org.lamina.mdx.eval.Support;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.syntax.Notation;

/** Expressions that choose between others. An alternative is evaluated only for the rows that take it. */
final class Choices {
    private final Call call;
    private final List<ScalarExpr> conditions;

    /** One for each condition, and a last one for no condition holding. */
    private final List<Expr> results = new ArrayList<>();

    private final Category category;

    private Choices(Call call, List<ScalarExpr> conditions, int[] resultArguments) {
        this.call = call;
        this.conditions = conditions;
        conditions.forEach(call::use);
        category = call.binder()
                .common(Arrays.stream(resultArguments).mapToObj(call::peek).toList(), call.wanted(), call.position());
        for (int argument : resultArguments) {
            results.add(call.use(call.binder().convert(call.peek(argument), category, call.node(argument))));
        }
    }

    static void define(FunctionTable table) {
        table.function(
                "IIf",
                "logical, any, any",
                VALUE,
                "The second argument if the first holds, else the third. They may be values, members, tuples, levels or sets.",
                call -> new Choices(call, List.of(call.scalar(0)), new int[] {1, 2}).build());
        table.define(
                Notation.SPECIAL,
                "_CaseTest",
                "any...",
                VALUE,
                "CASE WHEN condition THEN result ... ELSE result END: the result of the first condition that holds.",
                call -> cases(call, 0, when -> operand(call, when, Category.LOGICAL)));
        table.define(
                Notation.SPECIAL,
                "_CaseMatch",
                "any...",
                VALUE,
                "CASE value WHEN value THEN result ... ELSE result END: the result of the first equal value.",
                call -> cases(
                        call,
                        1,
                        when -> Conditions.compare(
                                call, operand(call, 0, VALUE), operand(call, when, VALUE), order -> order == 0)));
        table.function("CoalesceEmpty", "value...", VALUE, "The first value that is not empty.", Choices::coalesce);
        table.function(
                "Cache",
                "any",
                VALUE,
                "Its argument. Whatever can be is computed only once in any case.",
                call -> call.peek(0));
    }

    private static ScalarExpr operand(Call call, int index, Category category) {
        return (ScalarExpr) call.binder().convert(call.peek(index), category, call.node(index));
    }

    private static Expr cases(Call call, int firstWhen, IntFunction<ScalarExpr> condition) {
        int[] whens = IntStream.iterate(firstWhen, when -> when < call.count() - 1, when -> when + 2)
                .toArray();
        int[] results = IntStream.concat(Arrays.stream(whens).map(when -> when + 1), IntStream.of(call.count() - 1))
                .toArray();
        return new Choices(call, Arrays.stream(whens).mapToObj(condition).toList(), results).build();
    }

    private static ScalarExpr coalesce(Call call) {
        List<ScalarExpr> alternatives =
                IntStream.range(0, call.count()).mapToObj(call::scalar).toList();
        return call.toScalar(block -> {
                    Scalars values = alternatives.get(0).evaluate(block);
                    for (ScalarExpr next : alternatives.subList(1, alternatives.size())) {
                        int[] empty = IntStream.range(0, block.size())
                                .filter(values::isEmpty)
                                .toArray();
                        values.scatter(empty, next.evaluate(block.select(empty)));
                    }
                    return values;
                })
                .withSparsity(Sparsity.anyOf(alternatives));
    }

    private Expr build() {
        Set<List<Tree>> trees = results.stream().map(Expr::trees).collect(Collectors.toSet());
        Expr chosen =
                Switch.of(call, category, trees.size() == 1 ? results.get(0).trees() : List.of(), this::branches);
        return chosen instanceof ScalarExpr scalar ? scalar.withSparsity(this::support) : chosen;
    }

    /** Hands each result the rows that take it, if there are any. */
    private void branches(Block block, BiConsumer<Expr, int[]> taker) {
        int[] open = IntStream.range(0, block.size()).toArray();
        for (int branch = 0; branch < conditions.size() && open.length > 0; branch++) {
            Scalars holds = conditions.get(branch).evaluate(open.length == block.size() ? block : block.select(open));
            IntList taken = new IntArrayList();
            IntList left = new IntArrayList();
            for (int i = 0; i < open.length; i++) {
                (holds.isTrue(i) ? taken : left).add(open[i]);
            }
            if (!taken.isEmpty()) {
                taker.accept(results.get(branch), taken.toIntArray());
            }
            open = left.toIntArray();
        }
        if (open.length > 0) {
            taker.accept(results.get(conditions.size()), open);
        }
    }

    private Support support(Probe probe, Sparsity.Outcome outcome) {
        Support reached = Support.EVERYWHERE;
        Support found = Support.NOWHERE;
        for (int branch = 0; branch < results.size(); branch++) {
            Support own = ((ScalarExpr) results.get(branch))
                    .sparsity()
                    .where(probe, outcome)
                    .and(reached);
            if (branch < conditions.size()) {
                Sparsity condition = conditions.get(branch).sparsity();
                own = own.and(condition.where(probe, Sparsity.Outcome.TRUE));
                reached = reached.and(condition.where(probe, Sparsity.Outcome.FALSE));
            }
            found = found.or(own);
        }
        return found;
    }
}
