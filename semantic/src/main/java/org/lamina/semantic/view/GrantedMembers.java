package org.lamina.semantic.view;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.lamina.model.Names;
import org.lamina.model.Naming;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Level;
import org.lamina.semantic.LevelView;
import org.lamina.semantic.Members;
import org.lamina.semantic.UniqueNames;
import org.lamina.semantic.member.MemberTree;
import org.lamina.semantic.member.VisibleNodes;

/** The visible nodes of a tree, as members. */
final class GrantedMembers implements Members {
    private record Named(int node, String uniqueName) {}

    /** The parents of the members named lately, as siblings are named in turn. Threads may race, to no harm. */
    private final @Nullable Named[] parents = new Named[61];

    private final GrantedHierarchy hierarchy;
    private final MemberTree tree;
    private final VisibleNodes visible;
    private final Naming naming;
    private final boolean hasGaps;

    GrantedMembers(GrantedHierarchy hierarchy, MemberTree tree, VisibleNodes visible, Naming naming) {
        this.hierarchy = hierarchy;
        this.tree = tree;
        this.visible = visible;
        this.naming = naming;
        this.hasGaps = hierarchy.isRagged() || hierarchy.levels().get(0).depth() > 0;
    }

    @Override
    public int size() {
        return visible.size();
    }

    @Override
    public int parent(int member) {
        return member < size() ? visible.parent(member) : listed(member);
    }

    @Override
    public int end(int member) {
        return member == NONE ? size() : member < size() ? visible.end(member) : member + 1;
    }

    @Override
    public int[] children(int member) {
        int[] children = new int[childCount(member)];
        for (int i = 0, child = member + 1; i < children.length; i++, child = visible.end(child)) {
            children[i] = child;
        }
        return children;
    }

    @Override
    public int childCount(int member) {
        int end = end(member);
        if (member + 1 < end && !hasGaps && !tree.isParentChild() && isOnLowestLevel(member + 1)) {
            return end - member - 1;
        }
        int count = 0;
        for (int child = member + 1; child < end; child = visible.end(child)) {
            count++;
        }
        return count;
    }

    @Override
    public LevelView level(int member) {
        return hierarchy.levelAt(tree.height(node(member)));
    }

    @Override
    public int depth(int member) {
        return tree.depth(node(member)) - hierarchy.topOfDefinition();
    }

    @Override
    public int[] at(LevelView level) {
        return visible.at(hierarchy.height(level));
    }

    @Override
    public @Nullable Object key(int member) {
        return tree.key(node(member));
    }

    @Override
    public @Nullable Object order(int member) {
        return level(member)
                .definition()
                .map(level -> tree.value(node(member), level.order()))
                .orElse(null);
    }

    @Override
    public String name(int member) {
        return tree.name(node(member));
    }

    @Override
    public String caption(int member) {
        return tree.caption(node(member));
    }

    @Override
    public String uniqueName(int member) {
        String name = nameOfNode(node(member));
        return member >= size() && naming == Naming.ANALYSIS_SERVICES ? name + ".DataMember" : name;
    }

    @Override
    public @Nullable Object property(int member, int index) {
        return tree.value(node(member), level(member).properties().get(index).value());
    }

    @Override
    public int find(int from, List<Step> path) {
        if (from >= size()) {
            return NONE;
        }
        IntPredicate passable = visible.permissions()::reaches;
        IntPredicate skippable = node -> hasGaps && !isVisible(node) && passable.test(node);
        return member(tree.search()
                .search(from == NONE ? MemberTree.NONE : node(from), path, passable, skippable, this::isVisible));
    }

    @Override
    public int named(LevelView level, String name) {
        IntList found = tree.search().named(hierarchy.height(level), name, this::isVisible);
        return found.isEmpty() ? NONE : member(found.getInt(0));
    }

    @Override
    public int keyed(LevelView level, List<String> keys) {
        return member(tree.search().keyed(hierarchy.height(level), keys, this::isVisible));
    }

    @Override
    public int dataMember(int member) {
        return tree.isParentChild() && node(member) != MemberTree.ROOT ? listed(member) + size() : member;
    }

    private boolean isOnLowestLevel(int member) {
        return tree.height(node(member)) == hierarchy.lowestHeight();
    }

    private String nameOfNode(int node) {
        Named known = parents[node % parents.length];
        if (known != null && known.node() == node) {
            return known.uniqueName();
        }
        int parent = node == MemberTree.ROOT ? MemberTree.ROOT : tree.parent(node);
        if (parent == MemberTree.ROOT) {
            return hierarchy.uniqueName() + "." + step(node);
        }
        String above = nameOfNode(parent);
        parents[parent % parents.length] = new Named(parent, above);
        return above + "." + step(node);
    }

    /** A member goes by its key where its name would lead to something else. Mondrian's names never do that. */
    private String step(int node) {
        String name = tree.name(node);
        boolean plain = naming == Naming.MONDRIAN || node == MemberTree.ROOT || !isAmbiguous(node, name);
        return plain ? UniqueNames.quote(name) : "&" + UniqueNames.quote(tree.keyText(node));
    }

    private boolean isAmbiguous(int node, String name) {
        Hierarchy definition = tree.hierarchy();
        if (tree.parent(node) == MemberTree.ROOT
                && (definition.allMember().filter(name::equalsIgnoreCase).isPresent()
                        || Names.find(definition.levels(), Level::name, name).isPresent())) {
            return true;
        }
        Level level = definition.levels().get(tree.height(node) - 1);
        boolean namedByKey = level.memberName().equals(level.key()) && !name.equals(naming.unknownMember());
        return !namedByKey
                && tree.search().hasNamesake(node)
                && tree.search()
                                .children(tree.parent(node), name, visible.permissions()::reaches)
                                .size()
                        > 1;
    }

    /** The member that a data member belongs to, or any other itself. */
    private int listed(int member) {
        return member < size() ? member : member - size();
    }

    private int node(int member) {
        return visible.node(listed(member));
    }

    private int member(int node) {
        return node == MemberTree.NONE ? NONE : visible.member(node);
    }

    private boolean isVisible(int node) {
        return visible.member(node) != NONE;
    }
}
