package org.lamina.semantic.view;

import com.google.common.base.Suppliers;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.lamina.model.Naming;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Presentation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.role.HierarchyGrant;
import org.lamina.semantic.DimensionView;
import org.lamina.semantic.HierarchyView;
import org.lamina.semantic.LevelView;
import org.lamina.semantic.Members;
import org.lamina.semantic.UniqueNames;
import org.lamina.semantic.cell.Axis;
import org.lamina.semantic.cell.Slice;
import org.lamina.semantic.member.MemberTree;
import org.lamina.semantic.member.VisibleNodes;

/** A hierarchy under a grant. It maps members to nodes and back; a data member is the complement of its node. */
final class GrantedHierarchy implements HierarchyView {
    private final Axis axis;
    private final Hierarchy definition;
    private final Optional<HierarchyGrant> grant;
    private final int ordinal;
    private final Supplier<DimensionView> dimension;
    private final String uniqueName;
    private final int top;
    private final List<LevelView> levels = new ArrayList<>();
    private final Supplier<VisibleNodes> visible;
    private final Supplier<Members> members;
    private final Supplier<Integer> defaultMember = Suppliers.memoize(this::findDefault);

    GrantedHierarchy(
            Axis axis, Optional<HierarchyGrant> grant, Naming naming, int ordinal, Supplier<DimensionView> dimension) {
        this.axis = axis;
        this.definition = axis.hierarchy();
        this.grant = grant;
        this.ordinal = ordinal;
        this.dimension = dimension;
        this.uniqueName = uniqueName(axis.dimension(), definition, naming);
        this.top = VisibleNodes.topHeight(definition, grant);
        this.visible = Suppliers.memoize(() -> axis.tree().visible(grant));
        this.members = Suppliers.memoize(() -> new GrantedMembers(this, axis.tree(), visible.get(), naming));
        for (int height = top; height <= VisibleNodes.bottomHeight(definition, grant); height++) {
            levels.add(new LevelView(
                    this,
                    height - topOfDefinition(),
                    height == 0
                            ? Optional.empty()
                            : Optional.of(definition.levels().get(height - 1))));
        }
    }

    static GrantedHierarchy of(HierarchyView view) {
        return (GrantedHierarchy) view;
    }

    @Override
    public int ordinal() {
        return ordinal;
    }

    @Override
    public DimensionView dimension() {
        return dimension.get();
    }

    @Override
    public String name() {
        return definition.name();
    }

    @Override
    public String uniqueName() {
        return uniqueName;
    }

    @Override
    public Presentation presentation() {
        return definition.presentation();
    }

    @Override
    public List<LevelView> levels() {
        return Collections.unmodifiableList(levels);
    }

    @Override
    public String allLevelName() {
        return definition.allLabels().level();
    }

    @Override
    public boolean isParentChild() {
        return definition.isParentChild();
    }

    @Override
    public boolean isRagged() {
        return definition.levels().stream().anyMatch(level -> level.hide() != Level.Hide.NEVER);
    }

    @Override
    public Members members() {
        return members.get();
    }

    @Override
    public int defaultMember() {
        return defaultMember.get();
    }

    @Override
    public String toString() {
        return uniqueName;
    }

    Axis axis() {
        return axis;
    }

    boolean isHidden() {
        return grant.filter(HierarchyGrant::hidden).isPresent();
    }

    HierarchyGrant.Totals totals() {
        return grant.map(HierarchyGrant::totals).orElse(HierarchyGrant.Totals.VISIBLE);
    }

    /** The facts that the role is allowed, unless that is all. */
    Optional<Slice> limit() {
        return grant.filter(limits -> !limits.rules().isEmpty())
                .filter(limits -> !visible.get().permissions().isWhole(MemberTree.ROOT))
                .map(limits -> Slice.of(axis, Arrays.stream(visible.get().cover())));
    }

    boolean hasValues(int node) {
        return totals() != HierarchyGrant.Totals.HIDDEN
                || visible.get().permissions().isWhole(node);
    }

    int height(LevelView level) {
        return level.depth() + topOfDefinition();
    }

    /** The height of the lowest level that the role sees. */
    int lowestHeight() {
        return height(levels.getLast());
    }

    LevelView levelAt(int height) {
        return levels.get(height - top);
    }

    /** The height of the level at depth 0. */
    int topOfDefinition() {
        return definition.allMember().isPresent() ? 0 : 1;
    }

    int defaultNode() {
        return defaultMember() == Members.NONE ? MemberTree.ROOT : node(defaultMember());
    }

    int node(int member) {
        if (member == 0 && top == 0) {
            return MemberTree.ROOT;
        }
        VisibleNodes nodes = visible.get();
        return member < nodes.size() ? nodes.node(member) : ~nodes.node(member - nodes.size());
    }

    /** {@link Members#NONE} for a node that the role does not see. */
    int member(int node) {
        if (node == MemberTree.ROOT && top == 0) {
            return 0;
        }
        VisibleNodes nodes = visible.get();
        int member = nodes.member(node < 0 ? ~node : node);
        return node < 0 && member != Members.NONE ? member + nodes.size() : member;
    }

    IntUnaryOperator membersWithValues() {
        return totals() == HierarchyGrant.Totals.HIDDEN
                ? node -> hasValues(node) ? member(node) : Members.NONE
                : this::member;
    }

    /** The model's choice if the role sees it, else the first member that has a key. */
    private int findDefault() {
        List<String> path = definition.defaultMember();
        if (!path.isEmpty() && axis.tree().size() > 1) {
            IntList nodes = axis.tree().search().named(path, false);
            if (nodes.isEmpty()) {
                throw new LaminaException(
                        ErrorCode.INVALID_MODEL,
                        "The default member " + path + " of hierarchy " + uniqueName
                                + " does not exist. Load it, or change 'default' in the model.");
            }
            if (member(nodes.getInt(0)) != Members.NONE) {
                return member(nodes.getInt(0));
            }
        }
        if (top == 0) {
            return 0;
        }
        int[] roots = members().children(Members.NONE);
        return Arrays.stream(roots)
                .filter(member -> axis.tree().hasKey(node(member)))
                .findFirst()
                .orElse(roots.length == 0 ? Members.NONE : 0);
    }

    private static String uniqueName(Dimension dimension, Hierarchy hierarchy, Naming naming) {
        boolean unnamed = hierarchy.name().equals(dimension.name());
        if (naming == Naming.MONDRIAN) {
            return UniqueNames.quote(unnamed ? dimension.name() : dimension.name() + "." + hierarchy.name());
        }
        String own = dimension.hierarchies().size() == 1 ? "" : "." + UniqueNames.quote(hierarchy.name());
        return UniqueNames.quote(dimension.name()) + own;
    }
}
