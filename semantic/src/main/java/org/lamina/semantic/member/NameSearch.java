package org.lamina.semantic.member;

import com.google.common.base.Suppliers;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.lamina.model.Names;
import org.lamina.semantic.Members;

/** Finds the nodes of a tree by name and by key. Large levels get an index when they are first searched. */
public final class NameSearch {
    private static final int MOST_SCANNED_NODES = 32;

    private static final byte UNKNOWN = 0;
    private static final byte ALONE = 1;
    private static final byte HAS_NAMESAKE = 2;

    private record IndexKey(int height, boolean byParent) {}

    /** Chains of a level's rows by the hash of their folded names, and perhaps of their parents. */
    private final class Index {
        private final IndexKey key;
        private final int[] nodes;
        private final int[] heads;
        private final int[] next;

        Index(IndexKey key) {
            this.key = key;
            nodes = tree.nodesAt(key.height());
            heads = new int[HashCommon.nextPowerOfTwo(nodes.length + 1)];
            next = new int[nodes.length];
            for (int row = 0; row < nodes.length; row++) {
                int slot = slot(tree.parent(nodes[row]), Names.fold(tree.name(nodes[row])));
                next[row] = heads[slot];
                heads[slot] = row + 1;
            }
        }

        IntList candidates(int parent, String folded) {
            IntList found = new IntArrayList();
            for (int link = heads[slot(parent, folded)]; link != 0; link = next[link - 1]) {
                if (!key.byParent() || tree.parent(nodes[link - 1]) == parent) {
                    found.add(nodes[link - 1]);
                }
            }
            return found;
        }

        private int slot(int parent, String folded) {
            return HashCommon.murmurHash3(folded.hashCode() + (key.byParent() ? HashCommon.mix(parent) : 0))
                    & (heads.length - 1);
        }
    }

    private final MemberTree tree;
    private final Map<IndexKey, Index> indexes = new ConcurrentHashMap<>();
    /** For each node. Threads that race write the same value. */
    private final Supplier<byte[]> namesakes;

    NameSearch(MemberTree tree) {
        this.tree = tree;
        this.namesakes = Suppliers.memoize(() -> new byte[tree.size()]);
    }

    /** Whether a sibling has the node's name in any letter case. Every unique name asks, so the answer is kept. */
    public boolean hasNamesake(int node) {
        byte[] known = namesakes.get();
        if (known[node] == UNKNOWN) {
            known[node] = children(tree.parent(node), tree.name(node), other -> other != node)
                            .isEmpty()
                    ? ALONE
                    : HAS_NAMESAKE;
        }
        return known[node] == HAS_NAMESAKE;
    }

    /** In order, the children that pass a test and have the name: those spelled exactly so, if there are any. */
    public IntList children(int parent, String name, IntPredicate test) {
        IntList few = new IntArrayList();
        for (int child = parent + 1; child < tree.end(parent); child = tree.end(child)) {
            few.add(child);
            if (few.size() > MOST_SCANNED_NODES) {
                return matching(index(tree.height(child), true).candidates(parent, Names.fold(name)), name, test);
            }
        }
        return matching(few, name, test);
    }

    /** As {@link #children}, among all nodes of a height. */
    public IntList named(int height, String name, IntPredicate test) {
        return matching(
                height == 0 ? IntList.of(MemberTree.ROOT) : index(height, false).candidates(0, Names.fold(name)),
                name,
                test);
    }

    /**
     * All the nodes that a path of the model leads to. It may leave out hidden members, and its first name is the All
     * member's only if no other member has it.
     */
    public IntList named(List<String> path, boolean exactly) {
        IntList found = new IntArrayList();
        List<Members.Step> steps =
                path.stream().map(name -> new Members.Step(name, false)).toList();
        IntPredicate passable = node -> !exactly || path.contains(tree.name(node));
        IntPredicate collect = node -> {
            found.add(node);
            return false;
        };
        search(MemberTree.ROOT, steps, passable, tree::isHidden, collect);
        if (found.isEmpty()) {
            search(MemberTree.NONE, steps, passable, tree::isHidden, collect);
        }
        return found;
    }

    /**
     * Offers the nodes that a path leads to, the likeliest first, until one is taken.
     *
     * @param from {@link MemberTree#NONE} for a path from the top, which may start with the All member
     * @param passable the nodes that a path may name
     * @param skippable those that it may leave out
     * @return the node that was taken, or {@link MemberTree#NONE}
     */
    public int search(
            int from, List<Members.Step> path, IntPredicate passable, IntPredicate skippable, IntPredicate take) {
        if (from == MemberTree.NONE) {
            boolean namesAll = !path.isEmpty()
                    && !path.get(0).byKey()
                    && tree.hierarchy()
                            .allMember()
                            .filter(path.get(0).text()::equalsIgnoreCase)
                            .isPresent();
            int found = namesAll
                    ? search(MemberTree.ROOT, path.subList(1, path.size()), passable, skippable, take)
                    : MemberTree.NONE;
            return found != MemberTree.NONE ? found : search(MemberTree.ROOT, path, passable, skippable, take);
        }
        if (path.isEmpty()) {
            return take.test(from) ? from : MemberTree.NONE;
        }
        Members.Step step = path.get(0);
        for (int child :
                step.byKey() ? childrenByKey(from, step.text(), passable) : children(from, step.text(), passable)) {
            int found = search(child, path.subList(1, path.size()), passable, skippable, take);
            if (found != MemberTree.NONE) {
                return found;
            }
        }
        for (int child = from + 1; child < tree.end(from); child = tree.end(child)) {
            int found = skippable.test(child) ? search(child, path, passable, skippable, take) : MemberTree.NONE;
            if (found != MemberTree.NONE) {
                return found;
            }
        }
        return MemberTree.NONE;
    }

    /** The first node of a height that passes a test and whose last keys have these texts, or {@link MemberTree#NONE}. */
    public int keyed(int height, List<String> keys, IntPredicate test) {
        if (keys.isEmpty() || keys.size() > height) {
            return MemberTree.NONE;
        }
        long[] codes = new long[keys.size()];
        for (int up = 0; up < codes.length; up++) {
            OptionalLong code = tree.levelAt(height - up).keyCode(keys.get(keys.size() - 1 - up));
            if (code.isEmpty()) {
                return MemberTree.NONE;
            }
            codes[up] = code.getAsLong();
        }
        int[] nodes = tree.nodesAt(height);
        return IntStream.range(0, nodes.length)
                .filter(row -> hasKeys(height, row, codes))
                .map(row -> nodes[row])
                .filter(test)
                .min()
                .orElse(MemberTree.NONE);
    }

    private boolean hasKeys(int height, int row, long[] codes) {
        int at = row;
        for (int up = 0; up < codes.length; up++) {
            LevelRows level = tree.levelAt(height - up);
            if (level.keyCode(at) != codes[up]) {
                return false;
            }
            at = level.parentRow(at);
        }
        return true;
    }

    /** The keys of a parent-child hierarchy are unique, so there one finds any descendant. */
    private IntList childrenByKey(int parent, String key, IntPredicate test) {
        if (tree.end(parent) == parent + 1) {
            return IntList.of();
        }
        int height = tree.height(parent + 1);
        LevelRows level = tree.levelAt(height);
        OptionalLong code = level.keyCode(key);
        int row = code.isEmpty() ? LevelRows.NONE : level.find(height == 1 ? 0 : tree.row(parent), code.getAsLong());
        int node = row == LevelRows.NONE ? MemberTree.NONE : tree.nodesAt(height)[row];
        return node > parent && node < tree.end(parent) && test.test(node) ? IntList.of(node) : IntList.of();
    }

    private IntList matching(IntList candidates, String name, IntPredicate test) {
        String folded = Names.fold(name);
        IntList exact = new IntArrayList();
        IntList similar = new IntArrayList();
        for (int node : candidates) {
            String own = tree.name(node);
            if (Names.fold(own).equals(folded) && test.test(node)) {
                (own.equals(name) ? exact : similar).add(node);
            }
        }
        IntList found = exact.isEmpty() ? similar : exact;
        found.sort(null);
        return found;
    }

    private Index index(int height, boolean byParent) {
        return indexes.computeIfAbsent(new IndexKey(height, byParent), Index::new);
    }
}
