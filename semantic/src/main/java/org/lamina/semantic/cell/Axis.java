package org.lamina.semantic.cell;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.Naming;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Level;
import org.lamina.model.expression.Expression;
import org.lamina.semantic.member.Derived;
import org.lamina.semantic.member.DimensionRows;
import org.lamina.semantic.member.MemberTree;
import org.lamina.semantic.member.TreeReader;

/** A hierarchy of one cube, whose tree is read when it is first needed. Compared by identity. */
public final class Axis {
    private final Dimension dimension;
    private final Hierarchy hierarchy;
    private final List<DimensionRows> sources;
    private final Supplier<MemberTree> tree;

    public Axis(Dimension dimension, Hierarchy hierarchy, List<DimensionRows> sources, Naming naming, Derived derived) {
        this.dimension = dimension;
        this.hierarchy = hierarchy;
        this.sources = sources;
        this.tree = Suppliers.memoize(() -> TreeReader.read(hierarchy, naming, sources, derived));
    }

    public Dimension dimension() {
        return dimension;
    }

    public Hierarchy hierarchy() {
        return hierarchy;
    }

    public MemberTree tree() {
        return tree.get();
    }

    /** The dimension as one of the cube's parts has it. */
    public Optional<Dimension> dimensionIn(Cube part) {
        return part.dimension(dimension.name());
    }

    /** The levels that a part's facts reach, which may be only the upper ones, or none. */
    public List<Level> levelsIn(Cube part) {
        return dimensionIn(part).map(this::levelsIn).orElse(List.of());
    }

    List<Level> levelsIn(Dimension version) {
        return version.hierarchy(hierarchy.name()).map(Hierarchy::levels).orElse(List.of());
    }

    /** The keys down to a height, as a part's facts or its bridge see them. */
    List<Expression> keysIn(Cube part, int height) {
        return levelsIn(part).subList(0, height).stream()
                .map(level -> dimensionIn(part).orElseThrow().onFacts(level.key()))
                .toList();
    }

    public boolean isBridgedIn(Cube part) {
        return dimensionIn(part).flatMap(Dimension::bridge).isPresent();
    }

    List<DimensionRows> sources() {
        return sources;
    }

    /** Also for the complement of a node. The root's needs no tree. */
    int height(int node) {
        return node == MemberTree.ROOT ? 0 : node < 0 ? 1 : tree().height(node);
    }

    int[] nodes(int rowCount, List<ResultColumn> keys) {
        return keys.isEmpty() ? new int[rowCount] : tree().nodes(rowCount, keys);
    }
}
