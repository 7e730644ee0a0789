package org.lamina.mdx.space;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.lamina.model.cube.Measure;
import org.lamina.model.cube.Presentation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.HierarchyView;
import org.lamina.semantic.Members;
import org.lamina.semantic.UniqueNames;

/**
 * One hierarchy as a statement sees it: the stored members, numbered from 0, and the members {@link Added} to them.
 * The measures are a tree of added members alone.
 */
public final class Tree {
    /** What lies past the end of any navigation, such as the parent of the top member. */
    public static final int NULL = Members.NONE;

    public static final String MEASURES = "Measures";

    /** Marks a stored member whose totals cover only what a subselect keeps. */
    private static final int VISUAL = 1 << 30;

    private static final int FIRST_ADDED = -2;

    private final int index;
    private final @Nullable HierarchyView view;
    private final List<TreeLevel> levels;
    private final List<Added> added = new ArrayList<>();
    private final Map<Added, Integer> numbers = new HashMap<>();
    private final IntList calculated = new IntArrayList();
    private final IntList storedMeasures = new IntArrayList();
    private final Int2ObjectMap<int[]> children = new Int2ObjectOpenHashMap<>();
    private final Int2IntMap childCounts = new Int2IntOpenHashMap();
    private final TreeOrder order = new TreeOrder(this);
    private @Nullable Members stored;
    private IntPredicate denied = _ -> false;
    private int defaultMember;
    private boolean hasTwins;

    /** The measures. */
    Tree() {
        index = 0;
        view = null;
        levels = List.of(new TreeLevel(this, 0, Optional.empty()));
    }

    Tree(HierarchyView view) {
        index = view.ordinal() + 1;
        this.view = view;
        levels = view.levels().stream()
                .map(level -> new TreeLevel(this, level.depth(), Optional.of(level)))
                .toList();
        defaultMember = view.defaultMember();
    }

    public int index() {
        return index;
    }

    public boolean isMeasures() {
        return view == null;
    }

    /** Not for the measures. */
    public HierarchyView view() {
        return requireNonNull(view);
    }

    /** Not for the measures. */
    public Members stored() {
        if (stored == null) {
            stored = view().members();
        }
        return stored;
    }

    public String uniqueName() {
        return view == null ? UniqueNames.quote(MEASURES) : view.uniqueName();
    }

    public String dimensionName() {
        return view == null ? MEASURES : view.dimension().name();
    }

    public boolean isTime() {
        return view != null && view.dimension().isTime();
    }

    public boolean isParentChild() {
        return view != null && view.isParentChild();
    }

    public TreeOrder order() {
        return order;
    }

    public List<TreeLevel> levels() {
        return levels;
    }

    public boolean hasLevel(int depth) {
        return depth >= levels.get(0).depth() && depth <= levels.getLast().depth();
    }

    public TreeLevel level(int depth) {
        return levels.get(depth - levels.get(0).depth());
    }

    public int defaultMember() {
        return defaultMember;
    }

    void setDefaultMember(int member) {
        defaultMember = member;
    }

    /** The number of the member, which is the same for an equal one. */
    public int add(Added member) {
        return numbers.computeIfAbsent(member, _ -> {
            int number = FIRST_ADDED - added.size();
            added.add(member);
            hasTwins |= member instanceof Added.VisualTotal;
            if (member instanceof Added.Calculated) {
                calculated.add(number);
                order.reset();
            } else if (member instanceof Added.Stored measure && !measure.marksFacts()) {
                storedMeasures.add(number);
            }
            return number;
        });
    }

    /** Takes a measure or a calculated member out of every list. */
    public void withdraw(int member) {
        calculated.rem(member);
        storedMeasures.rem(member);
        order.reset();
    }

    public @Nullable Added added(int member) {
        return member < NULL ? added.get(FIRST_ADDED - member) : null;
    }

    public boolean isCalculated(int member) {
        return added(member) instanceof Added.Calculated;
    }

    /** In the order of their definitions. */
    public int[] calculated() {
        return calculated.toIntArray();
    }

    /** Whether this is a calculated member that the caller's role can neither name nor list. */
    public boolean isDenied(int member) {
        return denied.test(member);
    }

    public void deny(IntPredicate members) {
        denied = members;
    }

    public Optional<Measure.Stored> storedMeasure(int member) {
        return added(member) instanceof Added.Stored measure ? Optional.of(measure.measure()) : Optional.empty();
    }

    /** That of a measure or a calculated member. */
    public Presentation presentation(int member) {
        return added(member) instanceof Added.Calculated calculated
                ? calculated.presentation()
                : storedMeasure(member).map(Measure.Stored::presentation).orElse(Presentation.PLAIN);
    }

    /** The tuples that a compound member or a visual total stands for. */
    public Added.@Nullable Compound compound(int member) {
        Added kind = added(member);
        if (kind instanceof Added.VisualTotal total) {
            return total.parts();
        }
        return kind instanceof Added.Compound compound ? compound : null;
    }

    /** The same member, totalling only what the statement's subselects keep. */
    public int visual(int member) {
        hasTwins = true;
        return member < 0 ? member : member | VISUAL;
    }

    public static boolean isVisual(int member) {
        return member >= VISUAL;
    }

    /** Whether some numbers differ from their {@link #plain} ones. */
    boolean hasTwins() {
        return hasTwins;
    }

    /** The member that this one is equal to, whatever it totals. */
    public int plain(int member) {
        if (member >= NULL) {
            return member == NULL ? NULL : member & ~VISUAL;
        }
        return added(member) instanceof Added.VisualTotal total ? total.twin() : member;
    }

    /** As {@link #plain}, for functions that cannot work from a compound member. */
    public int single(int member) {
        if (added(member) instanceof Added.Compound) {
            throw new LaminaException(
                    ErrorCode.BAD_VALUE,
                    uniqueName() + " has no single current member here: it stands for several, from the WHERE clause or"
                            + " an Aggregate. EXISTING gives them as a set.");
        }
        return plain(member);
    }

    /** Equal for members whose cells can be read together: stored ones of one level, or the same added one. */
    public int shape(int member) {
        if (member < 0) {
            return member;
        }
        return stored().level(member & ~VISUAL).depth() | (member & VISUAL);
    }

    public boolean isAll(int member) {
        return view != null && plain(member) == 0 && view.hasAll();
    }

    /** That of a data member is the member whose own facts it holds. */
    public int parent(int member) {
        int plain = single(member);
        if (plain >= 0) {
            return stored().parent(plain);
        }
        return added(plain) instanceof Added.Calculated child ? child.parent() : NULL;
    }

    /** Without calculated ones. Those of {@link #NULL} are the members at the top. Do not change the array. */
    public int[] children(int member) {
        int plain = single(member);
        if (plain < NULL) {
            return IntArrays.EMPTY_ARRAY;
        }
        return view == null ? storedMeasures.toIntArray() : children.computeIfAbsent(plain, stored()::children);
    }

    public int childCount(int member) {
        int plain = single(member);
        return plain < 0 || stored().end(plain) == plain + 1
                ? 0
                : childCounts.computeIfAbsent(plain, stored()::childCount);
    }

    public TreeLevel levelOf(int member) {
        int plain = single(member);
        if (plain >= 0) {
            return isAll(plain) ? levels.get(0) : level(stored().level(plain).depth());
        }
        int parent = parent(plain);
        if (parent == NULL) {
            return levels.get(0);
        }
        int depth = levelOf(parent).depth();
        return level(hasLevel(depth + 1) ? depth + 1 : depth);
    }

    /** The depth of its level or, in a parent-child hierarchy, its number of ancestors. */
    public int depth(int member) {
        int plain = single(member);
        if (plain >= 0 && plain < stored().size()) {
            return stored().depth(plain);
        }
        return parent(plain) == NULL ? levels.get(0).depth() : depth(parent(plain)) + 1;
    }

    /** Whether the member is the ancestor or lies below it. */
    public boolean covers(int ancestor, int member) {
        int wanted = plain(ancestor);
        for (int above = single(member); above != NULL; above = parent(above)) {
            if (above == wanted) {
                return true;
            }
        }
        return false;
    }

    /** The member itself or its nearest ancestor on the level; {@link #NULL} if it has none there. */
    public int ancestorAt(int member, int levelDepth) {
        int above = single(member);
        while (above != NULL && levelOf(above).depth() != levelDepth) {
            above = parent(above);
        }
        return above;
    }

    @Override
    public String toString() {
        return uniqueName();
    }
}
