package org.lamina.mdx.space;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.model.Naming;
import org.lamina.model.cube.Measure;
import org.lamina.semantic.CubeView;

/** The trees of one cube for one statement. The measures come first. */
public final class Space {
    private final CubeView cube;
    private final List<Tree> trees = new ArrayList<>();

    public Space(CubeView cube) {
        this.cube = cube;
        trees.add(new Tree());
        cube.hierarchies().forEach(hierarchy -> trees.add(new Tree(hierarchy)));
    }

    public CubeView cube() {
        return cube;
    }

    /** Whether the model came from Mondrian, whose behaviour then holds where Analysis Services differs. */
    public boolean followsMondrian() {
        return cube.naming() == Naming.MONDRIAN;
    }

    public List<Tree> trees() {
        return Collections.unmodifiableList(trees);
    }

    public Tree measures() {
        return trees.get(0);
    }

    public void setDefaultMeasure(int measure) {
        measures().setDefaultMember(measure);
    }

    public Tree tree(int index) {
        return trees.get(index);
    }

    public Tree treeOf(long ref) {
        return trees.get(Ref.tree(ref));
    }

    /** The trees of the same dimension, with this one. */
    public List<Tree> dimensionOf(Tree tree) {
        return trees.stream()
                .filter(each -> each.dimensionName().equals(tree.dimensionName()))
                .toList();
    }

    /** The tree that stands for its dimension: the one named as the dimension is, or else the first. */
    public Tree mainTreeOf(Tree tree) {
        List<Tree> all = dimensionOf(tree);
        return all.stream()
                .filter(each -> each.isMeasures() || each.view().name().equals(each.dimensionName()))
                .findFirst()
                .orElse(all.get(0));
    }

    /** Of the calculated members among one member of each tree, the tree of that which is solved last; else null. */
    public @Nullable Tree outermostCalculated(int[] members) {
        Tree outermost = null;
        long highest = Long.MIN_VALUE;
        for (Tree tree : trees) {
            if (tree.added(members[tree.index()]) instanceof Added.Calculated member && member.solveOrder() > highest) {
                outermost = tree;
                highest = member.solveOrder();
            }
        }
        return outermost;
    }

    /** A measure that is 1 wherever the given one's fact table has a row. */
    public int factMarker(Measure.Stored measure) {
        return measures().add(new Added.Stored(measure, true));
    }
}
