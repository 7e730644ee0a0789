package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.SET;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.space.Deferred;
import org.lamina.mdx.space.Listings;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Node;

/** The members of a hierarchy, and those above, beside and below a member. */
final class Relatives {
    private Relatives() {}

    static void define(FunctionTable table) {
        table.property(
                "Members",
                "level|hierarchy",
                SET,
                "Its members, without calculated ones.",
                call -> members(call, false));
        table.property(
                "AllMembers",
                "level|hierarchy",
                SET,
                "Its members, with calculated ones.",
                call -> members(call, true));
        of(table, "Children", "The members right below.", (tree, member, row) -> tree.children(member));
        of(
                table,
                "Siblings",
                "The members with the same parent, and the member itself.",
                (tree, member, row) -> Navigation.siblings(tree, member));
        table.function(
                "Ascendants",
                "member",
                SET,
                "A member and all above it, from the bottom.",
                call -> from(call, (tree, member, row) -> upwards(tree, member).toArray()));
        table.function(
                "Ancestors",
                "member, level|number",
                SET,
                "The members above, up to a level or so many of them.",
                Relatives::ancestors);
        table.function(
                "Descendants",
                "set, level|number?, " + String.join("|", Descent.FLAGS) + "?",
                SET,
                "The members below a member or set, at a level or distance, or before or after that. Without either, all of them and the member.",
                Relatives::descendants);
        table.infix(
                ":",
                "member, member",
                SET,
                "The members of one level from one to the other. NULL stands for the level's end.",
                Relatives::range);
        table.function(
                "AddCalculatedMembers",
                "set",
                SET,
                "A set and the calculated siblings of its members.",
                call -> call.mapSet(call.set(0), set -> addCalculated(call, set.list())));
        table.function(
                "StripCalculatedMembers",
                "set",
                SET,
                "A set without the tuples that have a calculated member.",
                call -> call.mapSet(
                        call.set(0),
                        set -> Deferred.of(
                                set,
                                list -> list.filter(row -> IntStream.range(0, list.arity())
                                        .noneMatch(position -> list.trees()
                                                .get(position)
                                                .isCalculated(list.member(position, row)))))));
    }

    /** The stored members of a level that are a member or lie below it. */
    static int[] onLevel(Tree tree, int member, int depth) {
        if (member < 0 || member >= tree.stored().size() || tree.levelOf(member).depth() == depth) {
            return tree.levelOf(member).depth() == depth ? new int[] {member} : IntArrays.EMPTY_ARRAY;
        }
        int[] level = tree.level(depth).members();
        return Arrays.copyOfRange(
                level, firstFrom(level, member), firstFrom(level, tree.stored().end(member)));
    }

    /** The index of the first of some ascending members that is not before the given one. */
    static int firstFrom(int[] members, int member) {
        int index = Arrays.binarySearch(members, member);
        return index < 0 ? -index - 1 : index;
    }

    private static void of(FunctionTable table, String name, String description, Call.RowStep<int[]> step) {
        table.property(name, "member", SET, description, call -> from(call, step));
    }

    private static SetExpr from(Call call, Call.RowStep<int[]> step) {
        RefExpr member = call.ref(0);
        return call.toSet(member.trees(), block -> call.members(member.evaluate(block), step))
                .listing(call.name().equals("Children") && member.constant().isPresent());
    }

    private static IntStream upwards(Tree tree, int member) {
        return IntStream.iterate(member, above -> above != Tree.NULL, tree::parent);
    }

    private static SetExpr members(Call call, boolean withCalculated) {
        RefExpr owner = call.ref(0);
        boolean ofLevel = call.is(0, Category.LEVEL);
        Space space = call.space();
        return call.toSet(
                        owner.trees(),
                        block -> call.members(owner.evaluate(block), (tree, depth, row) -> {
                            TupleList stored = ofLevel
                                    ? Listings.members(space, tree.level(depth))
                                    : Listings.members(space, tree);
                            TupleList calculated = Listings.calculated(
                                    space,
                                    tree,
                                    member -> withCalculated
                                            && (!ofLevel || tree.levelOf(member).depth() == depth));
                            return (calculated.size() == 0
                                            ? stored
                                            : Listings.hierarchize(
                                                    TupleList.concat(List.of(stored, calculated)), false))
                                    .column(0);
                        }))
                .listing(true);
    }

    private static TupleList addCalculated(Call call, TupleList set) {
        if (set.size() == 0) {
            return set;
        }
        if (set.arity() > 1) {
            throw call.error("AddCalculatedMembers needs a set of one hierarchy.");
        }
        Tree tree = set.trees().get(0);
        // Mondrian takes any member of the same level for a sibling.
        IntUnaryOperator family =
                call.space().followsMondrian() ? member -> tree.levelOf(member).depth() : tree::parent;
        IntSet families = IntOpenHashSet.toSet(Arrays.stream(set.column(0)).map(family));
        TupleList siblings = Listings.calculated(
                call.space(),
                tree,
                member -> families.contains(family.applyAsInt(member)) && set.indexOf(Ref.of(tree, member)) < 0);
        return TupleList.concat(List.of(set, siblings));
    }

    private static SetExpr ancestors(Call call) {
        RefExpr from = call.ref(0);
        Reach reach = new Reach(call);
        return call.toSet(from.trees(), block -> {
            Call.RowStep<Integer> limit = reach.limits(block);
            return call.members(from.evaluate(block), (tree, member, row) -> {
                int most = limit.from(tree, member, row);
                IntStream above = upwards(tree, tree.parent(member));
                return (reach.byLevel()
                                ? above.takeWhile(each -> tree.levelOf(each).depth() >= most)
                                : above.limit(Math.max(0, most)))
                        .toArray();
            });
        });
    }

    private static SetExpr descendants(Call call) {
        SetExpr from = call.set(0);
        Reach reach = new Reach(call);
        String flag = call.symbol(2, call.has(1) ? "SELF" : "SELF_AND_AFTER");
        // Power BI and Tableau list a level by LEAVES of a set or of the current member, whatever the model's dialect.
        boolean onlyChildless = call.space().followsMondrian()
                && (!reach.byLevel()
                        || (call.wasGiven(0, Category.MEMBER) && from.reads().isEmpty()));
        return call.toSet(from.trees(), block -> {
                    TupleList[] sets = from.lists(block);
                    Call.RowStep<Integer> limit = reach.limits(block);
                    return IntStream.range(0, block.size())
                            .mapToObj(row -> {
                                TupleList set = sets[row];
                                if (set.size() == 0) {
                                    return set;
                                }
                                if (set.arity() > 1) {
                                    throw call.error("Descendants needs a member, or a set of one hierarchy.");
                                }
                                Tree tree = set.trees().get(0);
                                int target = call.has(1) ? limit.from(tree, 0, row) : (flag.equals("LEAVES") ? -1 : 0);
                                TupleList all = new Descent(tree, reach.byLevel(), target, flag, onlyChildless)
                                        .from(set.column(0));
                                return set.size() > 1 ? all.distinct() : all;
                            })
                            .toArray(Tuples[]::new);
                })
                .listing(from.isListing() && call.count() == 2);
    }

    private static SetExpr range(Call call) {
        RefExpr first = call.ref(0);
        RefExpr last = call.ref(1);
        boolean openStart = call.node(0) instanceof Node.Literal;
        boolean openEnd = call.node(1) instanceof Node.Literal;
        return call.toSet(call.commonTrees(List.of(first, last)), block -> {
            long[] others = (openStart ? first : last).evaluate(block);
            return call.members((openStart ? last : first).evaluate(block), (tree, member, row) -> {
                if (openStart || openEnd) {
                    int[] peers = tree.order().peers(member);
                    return tree.order().between(member, peers[openStart ? 0 : peers.length - 1]);
                }
                if (Ref.isNull(others[row])) {
                    return IntArrays.EMPTY_ARRAY;
                }
                if (Ref.tree(others[row]) != tree.index()) {
                    throw call.error("The ends of a range must be of one hierarchy.");
                }
                return tree.order().between(member, Ref.number(others[row]));
            });
        });
    }

    /** A second argument that is a level or a distance. */
    private record Reach(Call call) {
        Reach {
            if (call.has(1)) {
                call.use(call.peek(1));
            }
        }

        boolean byLevel() {
            return call.is(1, Category.LEVEL);
        }

        /** The depth of the level, or the distance. */
        Call.RowStep<Integer> limits(Block block) {
            if (byLevel()) {
                long[] levels = call.ref(1).evaluate(block);
                return (tree, member, row) -> call.depthIn(tree, levels[row]);
            }
            Scalars distances = call.scalar(1, 0L).evaluate(block);
            return (tree, member, row) -> (int) distances.number(row);
        }
    }
}
