package org.lamina.semantic.view;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.cube.Measure;
import org.lamina.model.role.CubeGrant;
import org.lamina.semantic.Grouping;
import org.lamina.semantic.HierarchyView;
import org.lamina.semantic.Restriction;
import org.lamina.semantic.cell.Block;
import org.lamina.store.snapshot.Snapshot;

/**
 * The cells that statements have lately asked for. They are kept by the snapshot that they were read from, which never
 * changes, so none can be stale.
 */
public final class CellCache {
    /** The latest, and the one that statements may still be reading after a commit. */
    private static final int SNAPSHOTS = 2;

    private static final int BYTES_PER_ENTRY = 1024;

    /** @param members the groupings and the restrictions, as numbers */
    private record Key(CubeGrant grant, boolean useAggregates, List<String> measures, IntList members) {}

    private final long bytesPerSnapshot = Runtime.getRuntime().maxMemory() / 16;
    private final Cache<Snapshot, Cache<Key, Block>> bySnapshot = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .weakKeys()
            .maximumSize(SNAPSHOTS)
            .build();

    public void clear() {
        bySnapshot.invalidateAll();
    }

    Block get(
            QueryContext context,
            CubeGrant grant,
            List<Measure.Stored> measures,
            List<Grouping> groupings,
            List<Restriction> restrictions,
            Supplier<Block> read) {
        if (!context.useCache()) {
            return read.get();
        }
        Key key = new Key(
                grant,
                context.useAggregates(),
                measures.stream().map(Measure::name).toList(),
                numbers(groupings, restrictions));
        Cache<Key, Block> blocks = bySnapshot.asMap().computeIfAbsent(context.snapshot(), snapshot -> newCache());
        Block known = blocks.getIfPresent(key);
        if (known != null) {
            return known.shared();
        }
        Block block = read.get();
        // One large answer must not push out all the others.
        if (bytes(key, block) <= bytesPerSnapshot / 2) {
            blocks.put(key, block.detached());
        }
        return block;
    }

    private Cache<Key, Block> newCache() {
        return CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(bytesPerSnapshot)
                .<Key, Block>weigher((key, block) -> Ints.saturatedCast(bytes(key, block)))
                .softValues()
                .build();
    }

    private static long bytes(Key key, Block block) {
        return BYTES_PER_ENTRY + (long) Integer.BYTES * key.members().size() + block.detachedBytes();
    }

    /** Each list follows its length, so that no two questions give the same numbers. */
    private static IntList numbers(List<Grouping> groupings, List<Restriction> restrictions) {
        IntArrayList numbers = IntArrayList.of(groupings.size());
        for (Grouping grouping : groupings) {
            numbers.add(grouping.hierarchy().ordinal());
            numbers.add(grouping.level().depth());
            append(grouping.members(), numbers);
        }
        for (Restriction restriction : restrictions) {
            append(
                    restriction.hierarchies().stream()
                            .mapToInt(HierarchyView::ordinal)
                            .toArray(),
                    numbers);
            numbers.add(restriction.narrows() ? 1 : 0);
            restriction.members().forEach(members -> append(members, numbers));
        }
        numbers.trim();
        return numbers;
    }

    private static void append(int @Nullable [] list, IntList numbers) {
        numbers.add(list == null ? -1 : list.length);
        if (list != null) {
            numbers.addElements(numbers.size(), list);
        }
    }
}
