package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.SET;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;

/** The functions by which a client expands and collapses an axis. */
final class Drilling {
    private static final String CALCULATED = "INCLUDE_CALC_MEMBERS";
    /** Clients put the flag straight after the last argument that they give. */
    private static final String LEVEL_OPTIONS =
            "level|" + CALCULATED + "?, number|" + CALCULATED + "?, " + CALCULATED + "?";

    private static final String MEMBER_OPTIONS = "hierarchy|RECURSIVE|" + CALCULATED + "?...";

    private Drilling() {}

    static void define(FunctionTable table) {
        table.function(
                "DrilldownLevel",
                "set, " + LEVEL_OPTIONS,
                SET,
                "A set with the children of its lowest members, or of those on a level, or of the lowest at a position of its tuples.",
                call -> all(
                        call,
                        byLevel(
                                call,
                                1,
                                call.scalar(2, 0L),
                                call.space().followsMondrian() && call.has(2) && !call.has(1))));
        table.function(
                "DrilldownMember",
                "set, set, " + MEMBER_OPTIONS,
                SET,
                "A set with the children of those of its tuples that are in a second set.",
                call -> all(call, byMember(call, 2)));
        for (boolean top : new boolean[] {true, false}) {
            String end = top ? "Top" : "Bottom";
            String only = ", but only so many children of each, with the " + (top ? "highest" : "lowest") + " values.";
            table.function(
                    "DrilldownLevel" + end,
                    "set, number, " + LEVEL_OPTIONS,
                    SET,
                    "As DrilldownLevel" + only,
                    call -> best(
                            call,
                            byLevel(
                                    call,
                                    2,
                                    ScalarExpr.literal(0L),
                                    call.space().followsMondrian()),
                            1,
                            top));
            table.function(
                    "DrilldownMember" + end,
                    "set, set, number, number?, " + MEMBER_OPTIONS,
                    SET,
                    "As DrilldownMember" + only,
                    call -> best(call, byMember(call, 4), 2, top));
        }
        table.function(
                "DrillupLevel",
                "set, level?",
                SET,
                "A set without its lowest members, or without those below a level.",
                Drilling::upToLevel);
        table.function(
                "DrillupMember",
                "set, set",
                SET,
                "A set without the descendants that follow those of its tuples that are in a second set.",
                call -> toggle(call, false));
        table.function(
                "ToggleDrillState",
                "set, set, RECURSIVE?",
                SET,
                "Collapses the tuples of a second set that are expanded in the first, and expands the others.",
                call -> toggle(call, true));
    }

    private static SetExpr all(Call call, Function<Block, Drill[]> drills) {
        return call.toSet(
                call.peek(0).trees(),
                block -> Arrays.stream(drills.apply(block))
                        .map(drill -> existing(call, drill.tuples()))
                        .toArray(Tuples[]::new));
    }

    /** A child that is put into a tuple may share no row with a member of another hierarchy of its dimension. */
    private static Tuples existing(Call call, TupleList drilled) {
        return call.evaluation().existence().crossJoin(List.of(drilled));
    }

    private static SetExpr best(Call call, Function<Block, Drill[]> drills, int countArgument, boolean top) {
        SetExpr set = call.set(0);
        ScalarExpr count = call.scalar(countArgument);
        ScalarExpr value = call.over(set, 3);
        return call.toSet(set.trees(), block -> {
            Drill[] drilled = drills.apply(block);
            Scalars counts = count.evaluate(block);
            Tuples[] results = new Tuples[drilled.length];
            new Walk(call.evaluation())
                    .each(
                            block,
                            Arrays.stream(drilled).map(Drill::children).toArray(TupleList[]::new),
                            value::evaluate,
                            (row, tuples, values, start) -> results[row] =
                                    existing(call, drilled[row].best(values, start, (int) counts.number(row), top)));
            return results;
        });
    }

    /** Mondrian's DrilldownLevelTop, and its DrilldownLevel with a position, drill into members of every depth. */
    private static Function<Block, Drill[]> byLevel(
            Call call, int levelArgument, ScalarExpr index, boolean everyDepth) {
        SetExpr set = call.set(0);
        RefExpr level = call.has(levelArgument) ? call.ref(levelArgument) : RefExpr.nothing(Category.LEVEL);
        return block -> {
            TupleList[] sets = set.lists(block);
            long[] levels = level.evaluate(block);
            Scalars indexes = index.evaluate(block);
            Drill[] drills = new Drill[sets.length];
            Arrays.setAll(drills, row -> {
                TupleList list = sets[row];
                boolean named = !Ref.isNull(levels[row]);
                int position =
                        named ? list.trees().indexOf(call.space().treeOf(levels[row])) : (int) indexes.number(row);
                if (list.size() == 0 || position < 0 || position >= list.arity()) {
                    return Drill.none(list);
                }
                Tree tree = list.trees().get(position);
                int lowest = lowest(list, position);
                IntPredicate onLevel = member -> named
                        ? tree.levelOf(member).depth() == Ref.number(levels[row])
                        : everyDepth || tree.depth(member) == lowest;
                return new Drill(
                        list,
                        position,
                        call.hasSymbol(CALCULATED),
                        (source, member, isOriginal) -> isOriginal
                                && onLevel.test(member)
                                && (everyDepth || !isBelow(list, position, source, source + 1)));
            });
            return drills;
        };
    }

    private static Function<Block, Drill[]> byMember(Call call, int firstOption) {
        SetExpr set = call.set(0);
        SetExpr chosen = call.set(1);
        Optional<Tree> target = IntStream.range(firstOption, call.count())
                .filter(call::has)
                .mapToObj(index -> call.ref(index)
                        .tree()
                        .orElseThrow(() -> call.error("The hierarchy to drill must be named outright.")))
                .findFirst();
        boolean recursive = call.hasSymbol("RECURSIVE");
        return block -> {
            TupleList[] sets = set.lists(block);
            TupleList[] choices = chosen.lists(block);
            if (call.space().followsMondrian() && target.isEmpty()) {
                Arrays.setAll(
                        choices,
                        row -> choices[row].project(
                                choices[row].trees().stream().limit(1).toList()));
            }
            Drill[] drills = new Drill[sets.length];
            Arrays.setAll(drills, row -> {
                TupleList list = sets[row];
                if (!applies(list, choices[row])) {
                    return Drill.none(list);
                }
                int position = positionOf(
                        call, list, target.orElse(choices[row].trees().get(choices[row].arity() - 1)));
                return new Drill(
                        list,
                        position,
                        call.hasSymbol(CALCULATED),
                        (source, member, isOriginal) ->
                                (isOriginal || recursive) && isChosen(list, source, position, member, choices[row]));
            });
            return drills;
        };
    }

    private static SetExpr upToLevel(Call call) {
        SetExpr set = call.set(0);
        RefExpr level = call.has(1) ? call.ref(1) : RefExpr.nothing(Category.LEVEL);
        return call.toSet(set.trees(), block -> {
            Tuples[] sets = set.evaluate(block);
            long[] levels = level.evaluate(block);
            Arrays.setAll(sets, row -> {
                TupleList list = sets[row].list();
                if (list.size() == 0) {
                    return list;
                }
                boolean named = !Ref.isNull(levels[row]);
                int position = named ? positionOf(call, list, call.space().treeOf(levels[row])) : 0;
                Tree tree = list.trees().get(position);
                int lowest = lowest(list, position);
                TupleList kept = list.filter(each -> named
                        ? tree.levelOf(list.member(position, each)).depth() <= Ref.number(levels[row])
                        : tree.depth(list.member(position, each)) < lowest);
                return named || kept.size() > 0 ? kept : list;
            });
            return sets;
        });
    }

    private static SetExpr toggle(Call call, boolean expands) {
        SetExpr set = call.set(0);
        return Constructors.combine(call, List.of(set, call.set(1)), set.trees(), both -> {
            TupleList list = both.get(0).list();
            TupleList chosen = both.get(1).list();
            if (!applies(list, chosen)) {
                return list;
            }
            int position = list.trees().indexOf(chosen.trees().get(chosen.arity() - 1));
            IntList kept = new IntArrayList();
            BitSet collapsed = new BitSet();
            for (int row = 0; row < list.size(); ) {
                int parent = row++;
                while (isBelow(list, position, parent, row)
                        && isChosen(list, parent, position, list.member(position, parent), chosen)) {
                    collapsed.set(kept.size());
                    row++;
                }
                kept.add(parent);
            }
            TupleList left = list.select(kept.toIntArray());
            return new Drill(
                            left,
                            position,
                            false,
                            (source, member, isOriginal) -> expands
                                    && (isOriginal ? !collapsed.get(source) : call.hasSymbol("RECURSIVE"))
                                    && isChosen(left, source, position, member, chosen))
                    .tuples();
        });
    }

    private static boolean applies(TupleList set, TupleList chosen) {
        return set.size() > 0 && chosen.size() > 0 && set.trees().containsAll(chosen.trees());
    }

    /** Whether a tuple, with another member at one position, is among the chosen in their hierarchies. */
    private static boolean isChosen(TupleList set, int row, int position, int member, TupleList chosen) {
        long[] tuple = new long[chosen.arity()];
        Arrays.setAll(tuple, index -> {
            Tree tree = chosen.trees().get(index);
            int own = set.trees().indexOf(tree);
            return Ref.of(tree, own == position ? member : set.member(own, row));
        });
        return chosen.indexOf(tuple) >= 0;
    }

    /** Whether a later tuple has a descendant at one position, and the same members before that. */
    private static boolean isBelow(TupleList set, int position, int row, int later) {
        Tree tree = set.trees().get(position);
        return later < set.size()
                && tree.covers(set.member(position, row), tree.parent(set.member(position, later)))
                && IntStream.range(0, position)
                        .allMatch(before -> set.member(before, row) == set.member(before, later));
    }

    private static int lowest(TupleList set, int position) {
        return Arrays.stream(set.column(position))
                .map(set.trees().get(position)::depth)
                .max()
                .orElseThrow();
    }

    private static int positionOf(Call call, TupleList set, Tree tree) {
        if (set.size() > 0 && !set.trees().contains(tree)) {
            throw call.error(call.name() + " cannot drill " + tree + ", which its set does not have.");
        }
        return set.trees().indexOf(tree);
    }
}
