package org.lamina.mdx.function;

import static java.util.Objects.requireNonNull;
import static org.lamina.mdx.eval.Category.MEMBER;
import static org.lamina.mdx.eval.Category.SET;
import static org.lamina.mdx.eval.Category.TUPLE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Cursor;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;

/** Takes tuples from a set, and members from a tuple, by their position. */
final class Positions {
    private Positions() {}

    static void define(FunctionTable table) {
        table.function(
                "Head",
                "set, number?",
                SET,
                "The first tuple, or the first so many.",
                call -> slice(call, ScalarExpr.literal(0L), call.scalar(1, 1L), false));
        table.function(
                "Tail",
                "set, number?",
                SET,
                "The last tuple, or the last so many.",
                call -> slice(call, ScalarExpr.literal(0L), call.scalar(1, 1L), true));
        table.function(
                "Subset",
                "set, number, number?",
                SET,
                "The tuples from a position, counted from 0: all, or so many.",
                call -> slice(call, call.scalar(1), call.scalar(2, Long.MAX_VALUE), false));
        table.method("Item", "set, number", TUPLE, "The tuple at a position, counted from 0.", Positions::item);
        table.method("Item", "set, text...", TUPLE, "The first tuple whose members have these names.", Positions::item);
        table.method("Item", "tuple, number", MEMBER, "The member at a position, counted from 0.", Positions::memberOf);
        table.property(
                "Current",
                "set",
                TUPLE,
                "The tuple at which an iteration over a named set stands.",
                Positions::current);
        table.property(
                "CurrentOrdinal",
                "set",
                Category.INTEGER,
                "The position, from 0, at which an iteration over a named set stands.",
                call -> {
                    Cursor cursor = cursor(call);
                    return new ScalarExpr(
                            Category.INTEGER,
                            slots(cursor.ordinalSlot()),
                            block -> Scalars.of(block.size(), row -> cursor.ordinal(block, row)));
                });
    }

    /** So many tuples from the start or the end, after skipping some. */
    static SetExpr slice(Call call, ScalarExpr skipped, ScalarExpr count, boolean fromEnd) {
        SetExpr set = call.set(0);
        return call.toSet(set.trees(), block -> {
            Tuples[] sets = set.evaluate(block);
            Scalars starts = skipped.evaluate(block);
            Scalars counts = count.evaluate(block);
            Arrays.setAll(sets, row -> {
                long start = (long) starts.number(row);
                long wanted = start < 0 ? 0 : Math.max(0, (long) counts.number(row));
                return sets[row].slice(Math.max(0, fromEnd ? (long) sets[row].count() - wanted : start), wanted);
            });
            return sets;
        });
    }

    /** A member, if that is what the set is known to have. */
    static Expr toTuple(Call call, List<Tree> trees, BitSet reads, Function<Block, long[][]> rows) {
        TupleExpr tuple = new TupleExpr(trees, reads, block -> TupleExpr.columns(rows.apply(block)), List.of());
        return trees.size() == 1 ? call.binder().convert(tuple, MEMBER, call.node(0)) : tuple;
    }

    /** The null tuple if there is no such row. */
    static long[] tupleAt(SetExpr set, TupleList tuples, int row) {
        if (row >= 0 && row < tuples.size()) {
            return tuples.tuple(row);
        }
        return set.trees().isEmpty()
                ? new long[] {Ref.NULL}
                : set.trees().stream()
                        .mapToLong(tree -> Ref.of(tree, Tree.NULL))
                        .toArray();
    }

    private static Expr item(Call call) {
        SetExpr set = call.set(0);
        List<ScalarExpr> which =
                IntStream.range(1, call.count()).mapToObj(call::scalar).toList();
        return toTuple(call, set.trees(), call.reads(), block -> {
            Tuples[] sets = set.evaluate(block);
            List<Scalars> values =
                    which.stream().map(each -> each.evaluate(block)).toList();
            return IntStream.range(0, block.size())
                    .mapToObj(row -> {
                        if (values.get(0).isObject(row)) {
                            return tupleAt(
                                    set,
                                    sets[row].list(),
                                    named(
                                            sets[row].list(),
                                            values.stream()
                                                    .map(names -> names.text(row))
                                                    .toList()));
                        }
                        long position = (long) values.get(0).number(row);
                        return tupleAt(set, position < 0 ? TupleList.EMPTY : sets[row].slice(position, 1), 0);
                    })
                    .toArray(long[][]::new);
        });
    }

    private static int named(TupleList set, List<String> names) {
        IntPredicate matches = row -> names.size() == set.arity()
                && IntStream.range(0, names.size()).allMatch(position -> {
                    Tree tree = set.trees().get(position);
                    int member = set.member(position, row);
                    return names.get(position).equalsIgnoreCase(MemberNames.name(tree, member))
                            || names.get(position).equalsIgnoreCase(MemberNames.uniqueName(tree, member));
                });
        return IntStream.range(0, set.size()).filter(matches).findFirst().orElse(-1);
    }

    private static RefExpr memberOf(Call call) {
        TupleExpr tuple = call.tuple(0);
        ScalarExpr index = call.scalar(1);
        int known = index.isLiteral() && index.literal() instanceof Number number ? number.intValue() : -1;
        List<Tree> trees = known >= 0 && known < tuple.trees().size()
                ? List.of(tuple.trees().get(known))
                : List.of();
        return call.toRef(trees, block -> {
            long[][] columns = tuple.evaluate(block);
            Scalars positions = index.evaluate(block);
            return IntStream.range(0, block.size())
                    .mapToLong(row -> {
                        long[] members = TupleExpr.tuple(columns, row);
                        int position = (int) positions.number(row);
                        return position < 0 || position >= members.length ? Ref.NULL : members[position];
                    })
                    .toArray();
        });
    }

    private static Expr current(Call call) {
        Cursor cursor = cursor(call);
        return toTuple(
                call,
                call.peek(0).trees(),
                slots(cursor.setSlot(), cursor.ordinalSlot()),
                block -> IntStream.range(0, block.size())
                        .mapToObj(row -> {
                            int ordinal = cursor.ordinal(block, row);
                            return requireNonNull(cursor.set(block, row)).tuple(ordinal);
                        })
                        .toArray(long[][]::new));
    }

    private static Cursor cursor(Call call) {
        return ((SetExpr) call.peek(0))
                .cursor()
                .orElseThrow(() -> call.error(call.name() + " needs a named set, or one with an alias (set AS name)."));
    }

    private static BitSet slots(int... numbers) {
        BitSet slots = new BitSet();
        Arrays.stream(numbers).forEach(slots::set);
        return slots;
    }
}
