package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.LOGICAL;
import static org.lamina.mdx.eval.Sparsity.Outcome.FALSE;
import static org.lamina.mdx.eval.Sparsity.Outcome.PRESENT;
import static org.lamina.mdx.eval.Sparsity.Outcome.TRUE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.Sparsity;
import org.lamina.mdx.eval.Support;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.eval.ValueOrder;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.syntax.Notation;
import org.lamina.model.type.Values;

/** Comparisons and logic. */
final class Conditions {
    private Conditions() {}

    static void define(FunctionTable table) {
        comparison(table, "=", "equal to", order -> order == 0);
        comparison(table, "<>", "different from", order -> order != 0);
        comparison(table, "<", "less than", order -> order < 0);
        comparison(table, "<=", "at most", order -> order <= 0);
        comparison(table, ">", "greater than", order -> order > 0);
        comparison(table, ">=", "at least", order -> order >= 0);
        table.infix(
                "AND",
                "logical, logical",
                LOGICAL,
                "Whether both hold. The second is looked at only if the first does.",
                call -> either(call, false));
        table.infix(
                "OR",
                "logical, logical",
                LOGICAL,
                "Whether either holds. The second is looked at only if the first does not.",
                call -> either(call, true));
        table.infix("XOR", "logical, logical", LOGICAL, "Whether exactly one holds.", Conditions::exclusive);
        table.define(Notation.PREFIX, "NOT", "logical", LOGICAL, "The opposite.", Conditions::not);
        table.function("IsEmpty", "value", LOGICAL, "Whether a value is empty.", Conditions::isEmpty);
        table.define(Notation.POSTFIX, "IS EMPTY", "value", LOGICAL, "Whether a cell is empty.", Conditions::isEmpty);
        table.define(
                Notation.POSTFIX,
                "IS NULL",
                "member|level|hierarchy|dimension|tuple",
                LOGICAL,
                "Whether it is the null member, level or tuple.",
                Conditions::isNull);
        for (String kind : List.of("member", "tuple", "level", "hierarchy", "dimension")) {
            table.infix("IS", kind + ", " + kind, LOGICAL, "Whether they are the same " + kind + ".", Conditions::same);
        }
        table.infix("IN", "tuple, set", LOGICAL, "Whether the set has the member or tuple.", Conditions::in);
        table.infix(
                "MATCHES",
                "text, text",
                LOGICAL,
                "Whether the whole text matches a Java regular expression.",
                Conditions::matches);
    }

    /** False where either value is empty or not a number. */
    static ScalarExpr compare(Call call, ScalarExpr left, ScalarExpr right, IntPredicate holds) {
        Set<Category> kinds = EnumSet.of(left.category(), right.category());
        if (kinds.contains(Category.TEXT)
                && !Collections.disjoint(kinds, EnumSet.of(Category.NUMBER, Category.INTEGER, LOGICAL))) {
            throw call.error("Text cannot be compared with a number.");
        }
        boolean heedsCase = call.space().followsMondrian();
        BitSet reads = (BitSet) left.reads().clone();
        reads.or(right.reads());
        return new ScalarExpr(LOGICAL, reads, block -> {
                    Scalars lefts = left.evaluate(block);
                    Scalars rights = right.evaluate(block);
                    return Scalars.logical(block.size(), row -> holds(lefts, rights, row, heedsCase, holds));
                })
                .withSparsity(Sparsity.only(TRUE, probe -> probe.present(left).and(probe.present(right))));
    }

    private static void comparison(FunctionTable table, String operator, String meaning, IntPredicate holds) {
        table.infix(
                operator,
                "value, value",
                LOGICAL,
                "Whether a number, text or date is " + meaning + " another. False if either is empty.",
                call -> compare(call, call.scalar(0), call.scalar(1), holds));
    }

    private static boolean holds(Scalars left, Scalars right, int row, boolean heedsCase, IntPredicate holds) {
        if (left.isEmpty(row) || right.isEmpty(row)) {
            return false;
        }
        if (!left.isObject(row) && !right.isObject(row)) {
            return !Double.isNaN(left.number(row))
                    && !Double.isNaN(right.number(row))
                    && holds.test(ValueOrder.compare(left, row, right, row));
        }
        // A member property that is a number or a date is often compared with text.
        boolean dates = !(left.value(row) instanceof String) && !(right.value(row) instanceof String);
        if (dates) {
            return holds.test(ValueOrder.compare(left, row, right, row));
        }
        String one = left.text(row);
        String other = right.text(row);
        return holds.test(heedsCase ? Values.compare(one, other) : one.compareToIgnoreCase(other));
    }

    private static ScalarExpr either(Call call, boolean decisive) {
        ScalarExpr first = call.scalar(0);
        ScalarExpr second = call.scalar(1);
        return call.toScalar(block -> {
                    Scalars firsts = first.evaluate(block);
                    int[] open = IntStream.range(0, block.size())
                            .filter(row -> firsts.isTrue(row) != decisive)
                            .toArray();
                    Scalars seconds = second.evaluate(block.select(open));
                    Scalars values = Scalars.repeat(decisive, block.size());
                    values.scatter(open, Scalars.logical(open.length, seconds::isTrue));
                    return values;
                })
                .withSparsity((probe, outcome) -> {
                    if (outcome == PRESENT) {
                        return Support.EVERYWHERE;
                    }
                    Support one = first.sparsity().where(probe, outcome);
                    Support other = second.sparsity().where(probe, outcome);
                    return (outcome == TRUE) == decisive ? one.or(other) : one.and(other);
                });
    }

    private static ScalarExpr exclusive(Call call) {
        ScalarExpr first = call.scalar(0);
        ScalarExpr second = call.scalar(1);
        return call.toScalar(block -> {
            Scalars firsts = first.evaluate(block);
            Scalars seconds = second.evaluate(block);
            return Scalars.logical(block.size(), row -> firsts.isTrue(row) != seconds.isTrue(row));
        });
    }

    private static ScalarExpr not(Call call) {
        ScalarExpr operand = call.scalar(0);
        return call.toScalar(block -> {
                    Scalars values = operand.evaluate(block);
                    return Scalars.logical(block.size(), row -> !values.isTrue(row));
                })
                .withSparsity((probe, outcome) -> outcome == PRESENT
                        ? Support.EVERYWHERE
                        : operand.sparsity().where(probe, outcome == TRUE ? FALSE : TRUE));
    }

    private static ScalarExpr isEmpty(Call call) {
        ScalarExpr value = call.scalar(0);
        return call.toScalar(block -> Scalars.logical(block.size(), value.evaluate(block)::isEmpty))
                .withSparsity(Sparsity.only(FALSE, probe -> probe.present(value)));
    }

    private static ScalarExpr isNull(Call call) {
        TupleExpr operand = asTuple(call, 0);
        return call.toScalar(block -> {
            long[][] refs = operand.evaluate(block);
            return Scalars.logical(block.size(), row -> TupleExpr.isNull(refs, row));
        });
    }

    private static ScalarExpr same(Call call) {
        TupleExpr left = asTuple(call, 0);
        TupleExpr right = asTuple(call, 1);
        Space space = call.space();
        return call.toScalar(block -> {
                    long[][] lefts = left.evaluate(block);
                    long[][] rights = right.evaluate(block);
                    return Scalars.logical(
                            block.size(),
                            row -> TupleExpr.isNull(lefts, row)
                                    ? TupleExpr.isNull(rights, row)
                                    : Arrays.equals(plain(space, lefts, row), plain(space, rights, row)));
                })
                .shared();
    }

    private static long[] plain(Space space, long[][] tuples, int row) {
        long[] members = TupleExpr.tuple(tuples, row);
        Arrays.setAll(members, position -> {
            Tree tree = space.treeOf(members[position]);
            return Ref.of(tree, tree.plain(Ref.number(members[position])));
        });
        Arrays.sort(members);
        return members;
    }

    private static TupleExpr asTuple(Call call, int index) {
        return call.is(index, Category.TUPLE) ? call.tuple(index) : TupleExpr.of(List.of(call.ref(index)));
    }

    private static ScalarExpr in(Call call) {
        TupleExpr tuple = call.tuple(0);
        SetExpr set = call.set(1);
        return call.toScalar(block -> {
                    long[][] tuples = tuple.evaluate(block);
                    TupleList[] sets = set.lists(block);
                    return Scalars.logical(block.size(), row -> sets[row].indexOf(TupleExpr.tuple(tuples, row)) >= 0);
                })
                .shared();
    }

    private static ScalarExpr matches(Call call) {
        ScalarExpr text = call.scalar(0);
        ScalarExpr pattern = call.scalar(1);
        return call.toScalar(block -> {
                    Scalars texts = text.evaluate(block);
                    Scalars patterns = pattern.evaluate(block);
                    Map<String, Pattern> compiled = new HashMap<>();
                    return Scalars.logical(
                            block.size(),
                            row -> !texts.isEmpty(row)
                                    && compiled.computeIfAbsent(patterns.text(row), written -> compile(call, written))
                                            .matcher(new CancellableText(texts.text(row), call.evaluation()))
                                            .matches());
                })
                .shared();
    }

    private static Pattern compile(Call call, String pattern) {
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException invalid) {
            throw call.error("'" + pattern + "' is not a regular expression: " + invalid.getDescription() + ".");
        }
    }

    /** Some patterns backtrack for years, and reading the text is the only place where they can be stopped. */
    private record CancellableText(String text, Evaluation evaluation) implements CharSequence {
        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            evaluation.checkCancelled();
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
