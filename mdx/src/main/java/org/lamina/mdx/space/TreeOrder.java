package org.lamina.mdx.space;

import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparators;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.Members;

/** How the members of a {@link Tree} follow each other: in hierarchical order, and along a level. */
public final class TreeOrder {
    private static final int PLACE_BITS = 17;
    private static final int MAX_DEPTH = (1 << 15) - 1;

    private final Tree tree;
    private final Int2ObjectMap<int[]> generations = new Int2ObjectOpenHashMap<>();
    private final Int2IntMap calculatedPlaces = new Int2IntOpenHashMap();

    private int[] measures = IntArrays.EMPTY_ARRAY;

    TreeOrder(Tree tree) {
        this.tree = tree;
    }

    /** Drops what was worked out before a member was added or withdrawn. */
    void reset() {
        measures = IntArrays.EMPTY_ARRAY;
        calculatedPlaces.clear();
    }

    /** Sorts members hierarchically. Calculated ones follow their stored siblings. */
    public long rank(int member, boolean childrenFirst) {
        int plain = tree.single(member);
        if (tree.isMeasures()) {
            return place(plain);
        }
        Members stored = tree.stored();
        if (plain >= 0 && plain < stored.size()) {
            return childrenFirst ? after(stored.end(plain), stored.depth(plain), 0) : (long) plain << Integer.SIZE;
        }
        int parent = tree.parent(plain);
        if (plain >= 0) {
            return childrenFirst ? rank(parent, true) - 1 : rank(parent, false) + 1;
        }
        return after(parent == Tree.NULL ? stored.size() : stored.end(parent), tree.depth(plain), 1 + place(plain));
    }

    /** What a member is stepped along: its level or, in a parent-child hierarchy, the members of its depth. For a measure, the stored ones and then those that the model calculates. */
    public int[] peers(int member) {
        int plain = tree.single(member);
        if (tree.isMeasures()) {
            return IntStream.concat(
                            Arrays.stream(tree.children(Tree.NULL)),
                            Arrays.stream(tree.calculated())
                                    .filter(each -> (isOfModel(each) && !tree.isDenied(each)) || each == plain))
                    .toArray();
        }
        if (plain < 0 || plain >= tree.stored().size()) {
            return new int[] {plain};
        }
        int[] level = tree.levelOf(plain).members();
        if (!tree.isParentChild()) {
            return level;
        }
        return generations.computeIfAbsent(
                tree.depth(plain),
                (int depth) -> Arrays.stream(level)
                        .filter(each -> tree.depth(each) == depth)
                        .toArray());
    }

    /** The member's index in its {@link #peers}. */
    public int position(int member, int[] peers) {
        int plain = tree.single(member);
        return plain < 0 ? Ints.indexOf(peers, plain) : Arrays.binarySearch(peers, plain);
    }

    /** The peer so many steps later, or the null member. */
    public int lead(int member, long steps) {
        if (member == Tree.NULL) {
            return Tree.NULL;
        }
        int[] peers = peers(member);
        int own = position(member, peers);
        long position = own + steps;
        return own < 0 || position < 0 || position >= peers.length ? Tree.NULL : peers[(int) position];
    }

    /** The peers from one member to another, in either order. */
    public int[] between(int one, int other) {
        int[] peers = peers(one);
        int first = position(one, peers);
        int last = position(other, peers);
        if (first < 0 || last < 0) {
            throw new LaminaException(
                    ErrorCode.BAD_VALUE,
                    "The ends of a range must be on one level, but are " + MemberNames.uniqueName(tree, one) + " and "
                            + MemberNames.uniqueName(tree, other) + ".");
        }
        return Arrays.copyOfRange(peers, Math.min(first, last), Math.max(first, last) + 1);
    }

    /** Those of the model in its order, but each that has an ordinal at that place; then the others by name. */
    public int[] allMeasures() {
        if (measures.length == 0) {
            int[] calculated = calculatedByName();
            IntList all = IntArrayList.toList(
                    IntStream.concat(Arrays.stream(tree.children(Tree.NULL)), Arrays.stream(calculated))
                            .filter(measure -> isOfModel(measure) && ordinal(measure) < 0));
            all.sort(IntComparators.OPPOSITE_COMPARATOR);
            int[] placed = Arrays.stream(calculated)
                    .filter(measure -> ordinal(measure) >= 0)
                    .toArray();
            IntArrays.stableSort(placed, (one, other) -> Integer.compare(ordinal(one), ordinal(other)));
            for (int measure : placed) {
                all.add(Math.clamp(ordinal(measure) - 1L, 0, all.size()), measure);
            }
            Arrays.stream(calculated).filter(measure -> !isOfModel(measure)).forEach(all::add);
            measures = all.toIntArray();
        }
        return measures;
    }

    private boolean isOfModel(int measure) {
        return !(tree.added(measure) instanceof Added.Calculated calculated)
                || calculated.origin() == Added.Origin.MODEL;
    }

    private int ordinal(int measure) {
        return tree.added(measure) instanceof Added.Calculated calculated ? calculated.ordinal() : -1;
    }

    private int place(int member) {
        if (calculatedPlaces.isEmpty()) {
            int[] members = tree.isMeasures() ? allMeasures() : calculatedByName();
            for (int place = 0; place < members.length; place++) {
                calculatedPlaces.put(members[place], place);
            }
        }
        return calculatedPlaces.get(member);
    }

    private int[] calculatedByName() {
        int[] members = tree.calculated();
        IntArrays.stableSort(
                members,
                (one, other) -> MemberNames.name(tree, one).compareToIgnoreCase(MemberNames.name(tree, other)));
        return members;
    }

    /** A place behind the stored member before {@code end}. Of those that share it, the deepest come first. */
    private static long after(int end, int depth, int place) {
        return ((long) (end - 1) << Integer.SIZE) + ((long) Math.max(1, MAX_DEPTH - depth) << PLACE_BITS) + place;
    }
}
