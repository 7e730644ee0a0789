package org.lamina.mdx.query;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.lamina.mdx.bind.Scope;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.MemberProperties;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.result.Axis;
import org.lamina.mdx.result.AxisMember;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TreeLevel;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.cube.Property;
import org.lamina.model.error.Suggestions;

/** An axis of a result, with the member properties that the query asks for. */
final class ShownAxis implements Axis {
    /** Clients ask for this with the others, but it belongs to a position on the axis, and every answer has it. */
    private static final String DISPLAY_INFO = "DISPLAY_INFO";

    private final Evaluation evaluation;
    private final List<Tree> trees;
    private final TupleList tuples;
    private final SetMultimap<Tree, Property> properties = LinkedHashMultimap.create();

    ShownAxis(Scope scope, List<Tree> trees, TupleList tuples, List<Node.Path> wanted) {
        evaluation = scope.evaluation();
        this.trees = trees;
        this.tuples = tuples;
        for (int position = 0; position < tuples.arity(); position++) {
            Arrays.stream(tuples.column(position)).forEach(tuples.trees().get(position)::single);
        }
        wanted.forEach(path -> add(scope, path.segments()));
    }

    @Override
    public List<String> hierarchies() {
        return trees.stream().map(Tree::uniqueName).toList();
    }

    @Override
    public List<Property> properties(int hierarchy) {
        return List.copyOf(properties.get(trees.get(hierarchy)));
    }

    @Override
    public int size() {
        return tuples.size();
    }

    @Override
    public AxisMember member(int position, int hierarchy) {
        return new ShownMember(evaluation, trees.get(hierarchy), tuples.member(hierarchy, position));
    }

    private void add(Scope scope, List<Segment> path) {
        Segment name = path.getLast();
        if (name.names(DISPLAY_INFO)) {
            return;
        }
        Optional<RefExpr> owner = path.size() == 1
                ? Optional.empty()
                : Optional.of(scope.binder().names().require(path.subList(0, path.size() - 1)));
        List<Tree> owners = owner.map(RefExpr::trees).orElse(trees);
        Optional<TreeLevel> onlyLevel = owner.filter(ref -> ref.category() == Category.LEVEL)
                .map(ref -> ref.trees().get(0).level(Ref.number(ref.constant().orElseThrow())));
        List<TreeLevel> levels = onlyLevel
                .map(List::of)
                .orElse(owners.stream().flatMap(tree -> tree.levels().stream()).toList());
        boolean declared = false;
        for (TreeLevel level : levels) {
            for (String property : MemberProperties.declared(level)) {
                if (name.names(property)) {
                    properties.put(level.tree(), new Property(property, Optional.of(level.uniqueName())));
                    declared = true;
                }
            }
        }
        if (!declared && !MemberProperties.isIntrinsic(name.name())) {
            throw name.position()
                    .error("There is no member property " + Segment.join(path) + "."
                            + Suggestions.didYouMean(
                                    name.name(),
                                    levels.stream()
                                            .flatMap(level -> MemberProperties.declared(level).stream())
                                            .toList()));
        }
        for (Tree tree : declared ? List.<Tree>of() : owners) {
            properties.put(
                    tree, new Property(name.name().toUpperCase(Locale.ROOT), onlyLevel.map(TreeLevel::uniqueName)));
        }
    }
}
