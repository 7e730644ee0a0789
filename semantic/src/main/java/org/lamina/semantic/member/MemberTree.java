package org.lamina.semantic.member;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.Naming;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.role.HierarchyGrant;
import org.lamina.store.file.StoredValues;

/**
 * Every member of a hierarchy, as nodes in hierarchical order below {@link #ROOT}. A node's height is the number of
 * keys that identify it: 0 for the root, 1 in the first level, and so on.
 */
public final class MemberTree {
    public static final int ROOT = 0;
    public static final int NONE = -1;
    private static final byte SIGN_UNREAD = 2;

    private final Hierarchy hierarchy;
    private final Naming naming;
    private final List<LevelRows> levels;
    private final NodeOrder order;
    private final boolean parentChild;
    private final NameSearch search;

    /** Empty without operators. Threads that race to fill in a sign write the same. */
    private final byte[] signs;

    private final Map<Optional<HierarchyGrant>, VisibleNodes> visible = new ConcurrentHashMap<>();

    MemberTree(Hierarchy hierarchy, Naming naming, List<LevelRows> levels) {
        levels.forEach(LevelRows::trim);
        this.hierarchy = hierarchy;
        this.naming = naming;
        this.levels = levels;
        this.parentChild = hierarchy.isParentChild();
        this.order = new NodeOrder(hierarchy, levels, naming == Naming.MONDRIAN);
        this.search = new NameSearch(this);
        this.signs = new byte[hierarchy.hasOperators() ? order.parents.length : 0];
        Arrays.fill(signs, SIGN_UNREAD);
    }

    public Hierarchy hierarchy() {
        return hierarchy;
    }

    Naming naming() {
        return naming;
    }

    public boolean isParentChild() {
        return parentChild;
    }

    public NameSearch search() {
        return search;
    }

    /** What a role sees of it, or everyone if there is no grant. */
    public VisibleNodes visible(Optional<HierarchyGrant> grant) {
        return visible.computeIfAbsent(grant, _ -> new VisibleNodes(this, grant));
    }

    public int size() {
        return order.parents.length;
    }

    public int parent(int node) {
        return order.parents[node];
    }

    /** The node after the last descendant. */
    public int end(int node) {
        return order.ends[node];
    }

    /** The number of its ancestors, with the root. */
    public int depth(int node) {
        return order.depths[node];
    }

    public int height(int node) {
        return parentChild ? Math.min(1, node) : order.depths[node];
    }

    /** The node itself if it is not below that height. */
    public int ancestorAt(int height, int node) {
        int ancestor = node;
        while (height(ancestor) > height) {
            ancestor = parent(ancestor);
        }
        return ancestor;
    }

    public int countAt(int height) {
        return height == 0 ? 1 : levels.get(height - 1).size();
    }

    /** In no particular order. Do not change the array. */
    public int[] nodesAt(int height) {
        return height == 0 ? new int[] {ROOT} : order.nodes[height - 1];
    }

    public @Nullable Object key(int node) {
        return node == ROOT ? null : level(node).key(order.rows[node]);
    }

    public boolean hasKey(int node) {
        return node != ROOT && level(node).keyCode(order.rows[node]) != StoredValues.NULL;
    }

    /** Those of its ancestors, and then its own. */
    public List<@Nullable Object> keys(int node) {
        List<@Nullable Object> keys = new ArrayList<>();
        for (int at = node; keys.size() < height(node); at = parent(at)) {
            keys.add(0, key(at));
        }
        return keys;
    }

    public String keyText(int node) {
        Object key = key(node);
        return key == null ? MemberNames.NULL_KEY : MemberNames.text(key, naming);
    }

    public String name(int node) {
        if (node == ROOT) {
            return hierarchy.allMember().orElse("");
        }
        Object name = level(node).name(order.rows[node]);
        Object shown = name == null && naming != Naming.MONDRIAN ? key(node) : name;
        return shown == null ? naming.unknownMember() : MemberNames.text(shown, naming);
    }

    public String caption(int node) {
        Object caption = node == ROOT
                ? hierarchy.allLabels().caption().orElse(null)
                : value(node, level(node).level().memberCaption());
        return caption == null ? name(node) : MemberNames.text(caption, naming);
    }

    /** The value of one of the expressions in the definition of the node's level. */
    public @Nullable Object value(int node, Expression attribute) {
        return level(node).value(attribute, order.rows[node]);
    }

    /** Whether it stands only for keys that match no row, in a model that hides such members. */
    boolean isUnmatched(int node) {
        return node != ROOT && !level(node).isListed(order.rows[node]);
    }

    /** Whether a ragged hierarchy skips it. */
    public boolean isHidden(int node) {
        return node != ROOT
                && switch (level(node).level().hide()) {
                    case NEVER -> false;
                    case BLANK_NAME ->
                        level(node).name(order.rows[node]) == null || name(node).isBlank();
                    case PARENT_NAME -> parent(node) != ROOT && name(node).equals(name(parent(node)));
                };
    }

    /** How the node counts in its parent's sums: 1, -1 or 0. */
    public int sign(int node) {
        if (signs.length == 0) {
            return 1;
        }
        if (signs[node] == SIGN_UNREAD) {
            signs[node] = (byte) readSign(node);
        }
        return signs[node];
    }

    private int readSign(int node) {
        Object operator = level(node)
                .level()
                .operator()
                .map(expression -> value(node, expression))
                .orElse("");
        return switch (operator.toString().strip()) {
            case "", "+" -> 1;
            case "-" -> -1;
            case "~" -> 0;
            default ->
                throw new LaminaException(
                        ErrorCode.BAD_VALUE,
                        "Member " + name(node) + " of hierarchy " + hierarchy.name() + " has the operator '" + operator
                                + "'. An operator is +, - or ~; write a ratio as a calculated member.");
        };
    }

    /** The node that each row's keys identify, or {@link #NONE}. */
    public int[] nodes(int rowCount, List<ResultColumn> keys) {
        int[] rows = new int[rowCount];
        for (int level = 0; level < keys.size(); level++) {
            levels.get(level).descend(rows, keys.get(level));
        }
        if (!keys.isEmpty()) {
            int[] nodes = order.nodes[keys.size() - 1];
            Arrays.setAll(rows, i -> rows[i] == LevelRows.NONE ? NONE : nodes[rows[i]]);
        }
        return rows;
    }

    int row(int node) {
        return order.rows[node];
    }

    LevelRows levelAt(int height) {
        return levels.get(height - 1);
    }

    private LevelRows level(int node) {
        return levelAt(height(node));
    }
}
