package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.MEMBER;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.bind.Scope;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.model.type.Values;
import org.lamina.semantic.Members;

/** From one member to another. */
final class Navigation {
    private Navigation() {}

    static void define(FunctionTable table) {
        table.property(
                "CurrentMember",
                "hierarchy",
                MEMBER,
                "The member at which the context stands.",
                call -> call.binder().conversions().currentMember(call.ref(0)));
        table.property(
                "DefaultMember",
                "hierarchy",
                MEMBER,
                "The member that stands where a query names none.",
                call -> call.step(call.ref(0), (tree, zero) -> tree.defaultMember()));
        step(table, "Parent", "The member above.", Tree::parent);
        step(table, "FirstChild", "The first member below.", (tree, member) -> end(tree.children(member), false));
        step(table, "LastChild", "The last member below.", (tree, member) -> end(tree.children(member), true));
        step(
                table,
                "FirstSibling",
                "The first member with the same parent.",
                (tree, member) -> end(siblings(tree, member), false));
        step(
                table,
                "LastSibling",
                "The last member with the same parent.",
                (tree, member) -> end(siblings(tree, member), true));
        step(
                table,
                "PrevMember",
                "The member before on the same level.",
                (tree, member) -> tree.order().lead(member, -1));
        step(
                table,
                "NextMember",
                "The member after on the same level.",
                (tree, member) -> tree.order().lead(member, 1));
        step(
                table,
                "DataMember",
                "In a parent-child hierarchy, a member's own facts without those of its descendants.",
                Navigation::dataMember);
        table.method(
                "Lag",
                "member, number",
                MEMBER,
                "The member so many places before on the same level.",
                call -> lead(call, -1));
        table.method(
                "Lead",
                "member, number",
                MEMBER,
                "The member so many places after on the same level.",
                call -> lead(call, 1));
        table.function(
                "Ancestor",
                "member, level|number",
                MEMBER,
                "The ancestor on a level, or so many steps up.",
                Navigation::ancestor);
        table.function(
                "Cousin",
                "member, member",
                MEMBER,
                "The member that is placed under the second as the first is under its own ancestor.",
                Navigation::cousin);
        table.method(
                "CalculatedChild",
                "member, text",
                MEMBER,
                "The calculated child of that name.",
                Navigation::calculatedChild);
        table.function(
                "LinkMember",
                "member, hierarchy",
                MEMBER,
                "The member of another hierarchy that has the same keys.",
                Navigation::link);
    }

    static int[] siblings(Tree tree, int member) {
        return tree.isMeasures() ? tree.order().peers(member) : tree.children(tree.parent(member));
    }

    /** The member below an ancestor that is placed as the given one is below its own of that depth. */
    static int cousin(Tree tree, int member, int ancestor) {
        if (member == Tree.NULL || ancestor == Tree.NULL || tree.depth(member) < tree.depth(ancestor)) {
            return Tree.NULL;
        }
        if (tree.depth(member) == tree.depth(ancestor)) {
            return ancestor;
        }
        int parent = tree.parent(member);
        int uncle = cousin(tree, parent, ancestor);
        int place = Arrays.binarySearch(tree.children(parent), tree.plain(member));
        return uncle == Tree.NULL || place < 0 || place >= tree.childCount(uncle)
                ? Tree.NULL
                : tree.children(uncle)[place];
    }

    private static void step(FunctionTable table, String name, String description, Call.Step step) {
        table.property(name, "member", MEMBER, description, call -> call.step(call.ref(0), step));
    }

    private static int dataMember(Tree tree, int member) {
        return !tree.isParentChild() || tree.single(member) < 0 || tree.isAll(member)
                ? Tree.NULL
                : tree.stored().dataMember(tree.plain(member));
    }

    private static int end(int[] members, boolean last) {
        return members.length == 0 ? Tree.NULL : members[last ? members.length - 1 : 0];
    }

    private static RefExpr lead(Call call, int direction) {
        RefExpr from = call.ref(0);
        ScalarExpr distance = call.scalar(1);
        return call.toRef(from.trees(), block -> {
            Scalars distances = distance.evaluate(block);
            return call.step(
                    from.evaluate(block),
                    row -> (tree, member) -> tree.order().lead(member, (long) direction * (int) distances.number(row)));
        });
    }

    private static RefExpr ancestor(Call call) {
        RefExpr from = call.ref(0);
        if (call.is(1, Category.LEVEL)) {
            RefExpr level = call.ref(1);
            return call.toRef(from.trees(), block -> {
                long[] levels = level.evaluate(block);
                return call.step(
                        from.evaluate(block),
                        row -> (tree, member) -> tree.ancestorAt(member, call.depthIn(tree, levels[row])));
            });
        }
        ScalarExpr distance = call.scalar(1);
        return call.toRef(from.trees(), block -> {
            Scalars distances = distance.evaluate(block);
            return call.step(from.evaluate(block), row -> (tree, member) -> {
                int steps = (int) distances.number(row);
                int ancestor = steps < 0 ? Tree.NULL : member;
                for (; steps > 0 && ancestor != Tree.NULL; steps--) {
                    ancestor = tree.parent(ancestor);
                }
                return ancestor;
            });
        });
    }

    private static RefExpr cousin(Call call) {
        RefExpr from = call.ref(0);
        RefExpr ancestor = call.ref(1);
        return call.toRef(from.trees(), block -> {
            long[] ancestors = ancestor.evaluate(block);
            return call.step(from.evaluate(block), row -> (tree, member) -> {
                if (Ref.tree(ancestors[row]) != tree.index() && !Ref.isNull(ancestors[row])) {
                    throw call.error("Cousin needs two members of one hierarchy.");
                }
                return cousin(tree, member, Ref.number(ancestors[row]));
            });
        });
    }

    private static RefExpr calculatedChild(Call call) {
        RefExpr parent = call.ref(0);
        ScalarExpr name = call.scalar(1);
        Scope scope = call.binder().scope();
        return call.toRef(parent.trees(), block -> {
            Scalars names = name.evaluate(block);
            return call.step(
                    parent.evaluate(block),
                    row -> (tree, member) ->
                            scope.member(tree, tree.single(member), names.text(row), Added.Origin.QUERY));
        });
    }

    private static RefExpr link(Call call) {
        RefExpr from = call.ref(0);
        RefExpr hierarchy = call.ref(1);
        return call.toRef(hierarchy.trees(), block -> {
            long[] members = from.evaluate(block);
            return call.step(
                    hierarchy.evaluate(block),
                    row -> (target, zero) -> link(call.space().treeOf(members[row]), Ref.number(members[row]), target));
        });
    }

    private static int link(Tree tree, int member, Tree target) {
        if (tree.single(member) < 0 || target.isMeasures()) {
            return Tree.NULL;
        }
        if (tree.isAll(member)) {
            return target.view().hasAll() ? 0 : Tree.NULL;
        }
        Deque<Members.Step> keys = new ArrayDeque<>();
        for (int above = tree.plain(member); above != Tree.NULL && !tree.isAll(above); above = tree.parent(above)) {
            Object key = tree.stored().key(above);
            keys.addFirst(new Members.Step(key == null ? tree.stored().name(above) : Values.toText(key), key != null));
        }
        return target.stored().find(Tree.NULL, List.copyOf(keys));
    }
}
