package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.MEMBER;
import static org.lamina.mdx.eval.Category.SET;

import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.format.FormatString;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TreeLevel;
import org.lamina.mdx.syntax.MdxText;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Position;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.cube.Level;

/** Functions of time. Without a member they start from the current one of their level, or of the first time hierarchy. */
final class Periods {
    private Periods() {}

    static void define(FunctionTable table) {
        table.function(
                "PeriodsToDate",
                "level?, member?",
                SET,
                "The members of a member's level, from the start of its ancestor on the given level up to it.",
                Periods::periodsToDate);
        toDate(table, "Ytd", Level.Period.YEAR);
        toDate(table, "Qtd", Level.Period.QUARTER);
        toDate(table, "Mtd", Level.Period.MONTH);
        toDate(table, "Wtd", Level.Period.WEEK);
        table.function(
                "LastPeriods",
                "number, member?",
                SET,
                "So many members that end with the given one or, if the number is negative, start with it.",
                Periods::lastPeriods);
        table.function(
                "ParallelPeriod",
                "level?, number?, member?",
                MEMBER,
                "The member in the same place so many periods of the level earlier.",
                Periods::parallelPeriod);
        table.function(
                "OpeningPeriod",
                "level?, member?",
                MEMBER,
                "The first descendant on a level.",
                call -> edge(call, false));
        table.function(
                "ClosingPeriod",
                "level?, member?",
                MEMBER,
                "The last descendant on a level.",
                call -> edge(call, true));
        table.function(
                "ClosingPeriod",
                "member",
                MEMBER,
                "The last child.",
                call -> call.step(
                        call.ref(0),
                        (tree, member) ->
                                edge(tree, member, tree.levelOf(member).depth() + 1, true)));
        table.function(
                "CurrentDateMember",
                "hierarchy, text, EXACT|BEFORE|AFTER?",
                MEMBER,
                "The member whose unique name a format string makes of today's date, or the nearest one before or after it.",
                Periods::currentDateMember);
    }

    private static void toDate(FunctionTable table, String name, Level.Period period) {
        String unit = period.name().toLowerCase(Locale.ROOT);
        table.function(
                name,
                "member?",
                SET,
                "The members of a member's level, from the start of its " + unit + " up to it.",
                call -> {
                    Function<Tree, Optional<TreeLevel>> levelIn = tree -> tree.levels().stream()
                            .filter(level -> level.period() == period)
                            .findFirst();
                    RefExpr from = call.has(0)
                            ? call.ref(0)
                            : current(call, tree -> levelIn.apply(tree).isPresent());
                    // Mondrian gives nothing for a time hierarchy that lacks the level.
                    Consumer<Tree> check = tree -> {
                        if (levelIn.apply(tree).isEmpty()
                                && !(tree.isTime() && call.space().followsMondrian())) {
                            throw call.error(name + " needs a time hierarchy with a level of " + unit + "s, which "
                                    + tree + " is not.");
                        }
                    };
                    from.trees().forEach(check);
                    return call.toSet(
                            from.trees(),
                            block -> call.members(from.evaluate(block), (tree, member, row) -> {
                                check.accept(tree);
                                return since(
                                        tree,
                                        levelIn.apply(tree)
                                                .map(level -> tree.ancestorAt(member, level.depth()))
                                                .orElse(Tree.NULL),
                                        member);
                            }));
                });
    }

    private static RefExpr current(Call call, Predicate<Tree> suits) {
        Tree tree = call.space().trees().stream()
                .filter(each -> each.isTime() && suits.test(each))
                .findFirst()
                .orElseThrow(() ->
                        call.error(call.name() + " needs a member, as the cube has no time hierarchy that suits it."));
        return call.use(RefExpr.currentMember(tree));
    }

    /** The given member, or else the current one of the hierarchy of the first argument, a level. */
    private static RefExpr member(Call call, int index) {
        if (call.has(index)) {
            return call.ref(index);
        }
        return call.is(0, Category.LEVEL)
                ? call.use(call.binder().conversions().currentMember(call.ref(0)))
                : current(call, tree -> true);
    }

    /** For each row, the way to a member's ancestor on the level that is the first argument, or else to its parent. */
    private static Function<Block, IntFunction<Call.Step>> enclosing(Call call) {
        if (!call.has(0)) {
            return block -> row -> Tree::parent;
        }
        RefExpr level = call.ref(0);
        return block -> {
            long[] levels = level.evaluate(block);
            return row -> (tree, member) -> tree.ancestorAt(member, call.depthIn(tree, levels[row]));
        };
    }

    private static SetExpr periodsToDate(Call call) {
        RefExpr from = member(call, 1);
        Function<Block, IntFunction<Call.Step>> enclosing = enclosing(call);
        return call.toSet(from.trees(), block -> {
            IntFunction<Call.Step> steps = enclosing.apply(block);
            return call.members(
                    from.evaluate(block),
                    (tree, member, row) -> since(tree, steps.apply(row).from(tree, member), member));
        });
    }

    private static int[] since(Tree tree, int ancestor, int member) {
        if (ancestor == Tree.NULL || member < 0) {
            return ancestor == Tree.NULL ? IntArrays.EMPTY_ARRAY : new int[] {member};
        }
        int[] peers = tree.order().peers(member);
        return Arrays.copyOfRange(
                peers, Relatives.firstFrom(peers, ancestor), tree.order().position(member, peers) + 1);
    }

    private static SetExpr lastPeriods(Call call) {
        ScalarExpr count = call.scalar(0);
        RefExpr from = member(call, 1);
        return call.toSet(from.trees(), block -> {
            Scalars counts = count.evaluate(block);
            return call.members(from.evaluate(block), (tree, member, row) -> {
                long periods = (int) counts.number(row);
                int[] peers = tree.order().peers(member);
                int position = tree.order().position(member, peers);
                return periods < 0
                        ? Arrays.copyOfRange(peers, position, (int) Math.min(peers.length, position - periods))
                        : Arrays.copyOfRange(peers, (int) Math.max(0, position + 1 - periods), position + 1);
            });
        });
    }

    private static RefExpr parallelPeriod(Call call) {
        RefExpr from = member(call, 2);
        ScalarExpr count = call.scalar(1, 1L);
        Function<Block, IntFunction<Call.Step>> enclosing = enclosing(call);
        return call.toRef(from.trees(), block -> {
            IntFunction<Call.Step> steps = enclosing.apply(block);
            Scalars counts = count.evaluate(block);
            return call.step(
                    from.evaluate(block),
                    row -> (tree, member) -> Navigation.cousin(
                            tree, member, tree.order().lead(steps.apply(row).from(tree, member), -(long)
                                    (int) counts.number(row))));
        });
    }

    private static RefExpr edge(Call call, boolean last) {
        RefExpr from = member(call, 1);
        if (!call.has(0)) {
            return call.step(
                    from,
                    (tree, member) -> edge(tree, member, tree.levelOf(member).depth() + 1, last));
        }
        RefExpr level = call.ref(0);
        return call.toRef(from.trees(), block -> {
            long[] levels = level.evaluate(block);
            return call.step(
                    from.evaluate(block),
                    row -> (tree, member) -> edge(tree, member, call.depthIn(tree, levels[row]), last));
        });
    }

    private static int edge(Tree tree, int member, int depth, boolean last) {
        int[] descendants =
                tree.hasLevel(depth) ? Relatives.onLevel(tree, tree.single(member), depth) : IntArrays.EMPTY_ARRAY;
        return descendants.length == 0 ? Tree.NULL : descendants[last ? descendants.length - 1 : 0];
    }

    private static RefExpr currentDateMember(Call call) {
        RefExpr hierarchy = call.ref(0);
        ScalarExpr format = call.scalar(1);
        return call.toRef(hierarchy.trees(), block -> {
            Scalars formats = format.evaluate(block);
            return call.step(hierarchy.evaluate(block), row -> (tree, zero) -> {
                String name = FormatString.compile(formats.text(row))
                        .format(call.evaluation().now());
                if (!(MdxText.expression(name, Position.startOf("the name " + name)) instanceof Node.Path path)) {
                    throw call.error("The format must make the unique name of a member, but makes " + name + ".");
                }
                return nearest(call, tree, path.segments());
            });
        });
    }

    /** Follows the name as far as it exists, then takes the nearest child, and then that one's last or first. */
    private static int nearest(Call call, Tree tree, List<Segment> name) {
        int known = name.size();
        while (known > 1 && call.binder().names().find(name.subList(0, known)).isEmpty()) {
            known--;
        }
        RefExpr found = call.binder().names().require(name.subList(0, known));
        if (!found.trees().equals(List.of(tree))
                || (known < name.size() && !call.hasSymbol("BEFORE") && !call.hasSymbol("AFTER"))) {
            return Tree.NULL;
        }
        int top = tree.isAll(0) && known < name.size() ? 0 : Tree.NULL;
        int member = found.category() == MEMBER ? Ref.number(found.constant().orElseThrow()) : top;
        boolean before = call.hasSymbol("BEFORE");
        for (int part = known; part < name.size(); part++) {
            String wanted = name.get(part).name();
            boolean compares = part == known;
            int[] children = Arrays.stream(tree.children(member))
                    .filter(child -> !compares || (compareNames(MemberNames.name(tree, child), wanted) < 0) == before)
                    .toArray();
            if (children.length == 0) {
                return Tree.NULL;
            }
            member = children[before ? children.length - 1 : 0];
        }
        return member;
    }

    private static int compareNames(String one, String other) {
        Long first = Longs.tryParse(one);
        Long second = Longs.tryParse(other);
        return first != null && second != null ? Long.compare(first, second) : one.compareToIgnoreCase(other);
    }
}
