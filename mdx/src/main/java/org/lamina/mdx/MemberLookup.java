package org.lamina.mdx;

import java.util.List;
import java.util.Optional;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.query.CubeScope;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.syntax.MdxText;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Position;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.error.LaminaException;

/** Finds members by any name that a query could give them, without evaluating anything. */
final class MemberLookup {
    private final CubeScope cube;

    MemberLookup(CubeScope cube) {
        this.cube = cube;
    }

    Optional<NamedMember> find(String name) {
        List<Segment> path = segments(name);
        boolean ofData =
                path.size() > 1 && path.getLast().isBare() && path.getLast().names("DataMember");
        return path.isEmpty()
                ? Optional.empty()
                : cube.scope()
                        .binder()
                        .names()
                        .find(ofData ? path.subList(0, path.size() - 1) : path)
                        .filter(found -> found.category() == Category.MEMBER)
                        .map(found -> describe(
                                found.trees().getFirst(),
                                Ref.number(found.constant().orElseThrow()),
                                ofData));
    }

    private static NamedMember describe(Tree tree, int named, boolean ofData) {
        int member = ofData && named >= 0 ? tree.stored().dataMember(named) : named;
        return new NamedMember(tree.uniqueName(), MemberNames.uniqueName(tree, member), Math.max(Tree.NULL, member));
    }

    /** None if the text is not a name. */
    private static List<Segment> segments(String text) {
        try {
            return MdxText.expression(text, Position.START) instanceof Node.Path name ? name.segments() : List.of();
        } catch (LaminaException notAName) {
            return List.of();
        }
    }
}
