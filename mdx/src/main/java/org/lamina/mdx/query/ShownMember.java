package org.lamina.mdx.query;

import org.jspecify.annotations.Nullable;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.MemberProperties;
import org.lamina.mdx.result.Axis;
import org.lamina.mdx.result.AxisMember;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;

/** A member as results and schema rowsets show it. */
public final class ShownMember implements AxisMember {
    private final Evaluation evaluation;
    private final Tree tree;
    private final int member;

    public ShownMember(Evaluation evaluation, Tree tree, int member) {
        this.evaluation = evaluation;
        this.tree = tree;
        this.member = member < 0 ? member : tree.plain(member);
    }

    @Override
    public String uniqueName() {
        return MemberNames.uniqueName(tree, member);
    }

    @Override
    public String name() {
        return MemberNames.name(tree, member);
    }

    @Override
    public String caption() {
        return MemberNames.caption(tree, member);
    }

    @Override
    public String levelUniqueName() {
        return tree.levelOf(member).uniqueName();
    }

    @Override
    public String levelName() {
        return tree.levelOf(member).name();
    }

    @Override
    public int levelNumber() {
        return tree.levelOf(member).depth();
    }

    @Override
    public boolean isAll() {
        return tree.isAll(member);
    }

    @Override
    public int childCount() {
        return tree.childCount(member);
    }

    @Override
    public @Nullable AxisMember parent() {
        int parent = tree.parent(member);
        return parent == Tree.NULL ? null : new ShownMember(evaluation, tree, parent);
    }

    @Override
    public @Nullable Object property(Axis.Property property) {
        boolean applies = property.level().map(levelUniqueName()::equals).orElse(true);
        return applies ? new MemberProperties(evaluation).get(tree, member, property.name(), evaluation::slicer) : null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ShownMember shown && tree.equals(shown.tree) && member == shown.member;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(Ref.of(tree, member) * 31);
    }

    @Override
    public String toString() {
        return uniqueName();
    }
}
