package org.lamina.mdx.space;

import org.lamina.semantic.UniqueNames;

/** What the members of a {@link Tree} are called. */
public final class MemberNames {
    private static final String NULL_NAME = "#null";

    private MemberNames() {}

    public static String name(Tree tree, int member) {
        Added added = tree.added(member);
        if (added instanceof Added.Stored stored) {
            return stored.measure().name();
        }
        if (added instanceof Added.Calculated calculated) {
            return calculated.name();
        }
        if (added instanceof Added.VisualTotal total) {
            return total.name();
        }
        return member == Tree.NULL ? NULL_NAME : tree.stored().name(tree.single(member));
    }

    public static String caption(Tree tree, int member) {
        return isAsStored(tree, member)
                ? tree.stored().caption(tree.plain(member))
                : tree.presentation(member).captionOr(name(tree, member));
    }

    public static String uniqueName(Tree tree, int member) {
        if (isAsStored(tree, member)) {
            return tree.stored().uniqueName(tree.plain(member));
        }
        int parent = tree.parent(member);
        boolean atTop = parent == Tree.NULL || (tree.isAll(parent) && !tree.isCalculated(member));
        return (atTop ? tree.uniqueName() : uniqueName(tree, parent)) + "." + UniqueNames.quote(name(tree, member));
    }

    private static boolean isAsStored(Tree tree, int member) {
        return member >= 0
                || (tree.added(member) instanceof Added.VisualTotal total
                        && total.name().equals(tree.stored().name(total.twin())));
    }
}
