package org.lamina.mdx.bind;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TreeLevel;
import org.lamina.mdx.syntax.Notation;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.error.Suggestions;
import org.lamina.semantic.LevelView;
import org.lamina.semantic.Members;
import org.lamina.semantic.UniqueNames;

/** Finds the dimension, hierarchy, level or member of a dotted name, in either dialect's spelling and any letter case. */
public final class NameResolver {
    private static final int MAX_CANDIDATES = 20_000;

    private final Scope scope;
    private final Space space;
    private final Added.Origin origin;

    /** A formula sees the calculated members of its own origin and of those before it. */
    NameResolver(Scope scope, Added.Origin origin) {
        this.scope = scope;
        this.origin = origin;
        space = scope.evaluation().space();
    }

    /** A constant. */
    public Optional<RefExpr> find(List<Segment> name) {
        Segment first = name.get(0);
        List<Segment> rest = tail(name);
        List<Tree> dimension = space.trees().stream()
                .filter(tree -> first.names(tree.dimensionName()))
                .toList();
        if (!dimension.isEmpty()) {
            return inDimension(dimension, rest);
        }
        Stream<Tree> named = space.trees().stream()
                .filter(tree -> !tree.isMeasures())
                .filter(tree -> first.names(tree.view().name())
                        || first.names(tree.dimensionName() + "." + tree.view().name()));
        return firstOf(named, tree -> inTree(tree, rest))
                .or(() -> first.names(space.cube().name()) && !rest.isEmpty() ? find(rest) : Optional.empty())
                .or(() -> firstOf(space.trees().stream(), tree -> level(tree, name)))
                .or(() -> firstOf(space.trees().stream(), tree -> member(tree, below(tree, Tree.NULL, name))));
    }

    /** As {@link #find}, failing at the first part that names nothing, with the nearest name that would do. */
    public RefExpr require(List<Segment> name) {
        return find(name).orElseThrow(() -> {
            if (origin == Added.Origin.MODEL && scope.isLimited()) {
                return new UnknownMemberException(Denials.MESSAGE);
            }
            int known = name.size() - 1;
            while (known > 0 && find(name.subList(0, known)).isEmpty()) {
                known--;
            }
            List<String> valid = known == 0
                    ? topNames()
                    : namesUnder(find(name.subList(0, known)).orElseThrow());
            Segment unknown = name.get(known);
            String message = "Cube " + space.cube().name() + " has no " + Segment.join(name.subList(0, known + 1)) + "."
                    + Suggestions.didYouMean(unknown.name(), valid);
            return name.get(0).names(Tree.MEASURES) || (known == 0 && name.size() > 1)
                    ? unknown.position().error(message)
                    : new UnknownMemberException(unknown.position().describe(message));
        });
    }

    private Optional<RefExpr> inDimension(List<Tree> trees, List<Segment> name) {
        Tree main = space.mainTreeOf(trees.get(0));
        if (name.isEmpty()) {
            return Optional.of(RefExpr.constant(Category.DIMENSION, main, 0));
        }
        Optional<Tree> named = trees.stream()
                .filter(tree -> name.get(0)
                        .names(tree.isMeasures() ? Tree.MEASURES : tree.view().name()))
                .findFirst();
        Supplier<Optional<RefExpr>> inNamed = () -> named.flatMap(tree -> inTree(tree, tail(name)));
        // Where results spell a hierarchy in two parts, that wins over a level of the same name.
        boolean twoParts =
                named.isPresent() && named.get().uniqueName().startsWith(UniqueNames.quote(main.dimensionName()) + ".");
        return (twoParts ? inNamed.get() : Optional.<RefExpr>empty())
                .or(() -> inTree(main, name))
                .or(inNamed)
                .or(() -> firstOf(trees.stream(), tree -> inTree(tree, name)));
    }

    private Optional<RefExpr> inTree(Tree tree, List<Segment> name) {
        if (name.isEmpty()) {
            return Optional.of(RefExpr.constant(Category.HIERARCHY, tree, 0));
        }
        return level(tree, name)
                .or(() -> member(tree, below(tree, Tree.NULL, name)))
                .or(() -> member(tree, anywhere(tree, name)));
    }

    /** A level, or a member by way of its level. */
    private Optional<RefExpr> level(Tree tree, List<Segment> name) {
        return tree.levels().stream()
                .filter(level -> name.get(0).names(level.name()))
                .findFirst()
                .flatMap(level -> name.size() == 1
                        ? Optional.of(RefExpr.constant(Category.LEVEL, tree, level.depth()))
                        : member(tree, onLevel(level, tail(name))));
    }

    private int onLevel(TreeLevel level, List<Segment> name) {
        Tree tree = level.tree();
        if (tree.isMeasures()) {
            return below(tree, Tree.NULL, name);
        }
        Segment first = name.get(0);
        LevelView view = level.view().orElseThrow();
        int member = first.isKey()
                ? tree.stored().keyed(view, first.parts())
                : tree.stored().named(view, first.name());
        if (member == Tree.NULL && first.parts().size() > 1) {
            member = tree.stored().keyed(view, Lists.reverse(first.parts()));
        }
        return member == Tree.NULL || name.size() == 1 ? member : below(tree, member, tail(name));
    }

    /** On the highest level that has it. Mondrian finds a name only under its parent. */
    private int anywhere(Tree tree, List<Segment> name) {
        if (tree.isMeasures() || (space.followsMondrian() && !name.get(0).isKey())) {
            return Tree.NULL;
        }
        if (name.get(0).names("All") && tree.view().hasAll()) {
            return name.size() == 1 ? 0 : below(tree, 0, tail(name));
        }
        return tree.levels().stream()
                .mapToInt(level -> onLevel(level, name))
                .filter(member -> member != Tree.NULL)
                .findFirst()
                .orElse(Tree.NULL);
    }

    /** The member at the end of a path from a stored one, or from the top. */
    int below(Tree tree, int from, List<Segment> path) {
        Segment last = path.getLast();
        if (from < Tree.NULL || (tree.isMeasures() && path.size() > 1)) {
            return Tree.NULL;
        }
        int parent = path.size() == 1 ? from : stored(tree, from, path.subList(0, path.size() - 1));
        int added =
                parent == Tree.NULL && path.size() > 1 ? Tree.NULL : scope.member(tree, parent, last.name(), origin);
        if (tree.isMeasures() || added != Tree.NULL) {
            return added;
        }
        int member = stored(tree, from, path);
        boolean mayBeUnderAll = member == Tree.NULL
                && from == Tree.NULL
                && path.size() == 1
                && tree.view().hasAll();
        return mayBeUnderAll ? scope.member(tree, 0, last.name(), origin) : member;
    }

    /** Of a key in several parts, the last is the member's own and the others are its ancestors'. */
    private static int stored(Tree tree, int from, List<Segment> path) {
        if (from == Tree.NULL && path.get(0).parts().size() > 1) {
            return Tree.NULL;
        }
        return tree.stored()
                .find(
                        from,
                        path.stream()
                                .map(segment -> new Members.Step(segment.parts().getLast(), segment.isKey()))
                                .toList());
    }

    private List<String> topNames() {
        return Streams.concat(
                        space.trees().stream().map(Tree::dimensionName),
                        scope.setNames(),
                        memberNames(space.measures(), Tree.NULL))
                .toList();
    }

    private List<String> namesUnder(RefExpr found) {
        Tree tree = found.trees().get(0);
        int number = Ref.number(found.constant().orElseThrow());
        Stream<String> names = switch (found.category()) {
            case MEMBER -> memberNames(tree, number);
            case LEVEL ->
                Arrays.stream(tree.level(number).members()).mapToObj(member -> MemberNames.name(tree, member));
            default ->
                Streams.concat(
                        tree.levels().stream().map(TreeLevel::name),
                        space.dimensionOf(tree).stream()
                                .filter(each -> !each.isMeasures())
                                .map(each -> each.view().name()),
                        memberNames(tree, Tree.NULL),
                        tree.isAll(0) ? memberNames(tree, 0) : Stream.empty());
        };
        return Stream.concat(scope.functions().names(Notation.PROPERTY).stream(), names.limit(MAX_CANDIDATES))
                .collect(Collectors.collectingAndThen(Collectors.toList(), Lists::reverse));
    }

    private static Stream<String> memberNames(Tree tree, int parent) {
        return IntStream.concat(
                        Arrays.stream(tree.children(parent)),
                        Arrays.stream(tree.calculated())
                                .filter(member -> tree.parent(member) == parent && !tree.isDenied(member)))
                .mapToObj(member -> MemberNames.name(tree, member));
    }

    private static Optional<RefExpr> member(Tree tree, int member) {
        return member == Tree.NULL || tree.isDenied(member)
                ? Optional.empty()
                : Optional.of(RefExpr.constant(Category.MEMBER, tree, member));
    }

    private static Optional<RefExpr> firstOf(Stream<Tree> trees, Function<Tree, Optional<RefExpr>> search) {
        return trees.map(search).flatMap(Optional::stream).findFirst();
    }

    private static List<Segment> tail(List<Segment> name) {
        return name.subList(1, name.size());
    }
}
