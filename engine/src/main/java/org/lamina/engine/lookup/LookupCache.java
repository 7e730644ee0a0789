package org.lamina.engine.lookup;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.function.Supplier;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * Arrays derived from stored files, up to a size. A key names the files that its value came from, and files never
 * change, so nothing is ever invalidated.
 */
public final class LookupCache {
    private static final int OVERHEAD_BYTES = 1024;

    private final Cache<Object, Object> derived;
    private final Cache<TableSnapshot, TableSummary> summaries =
            CacheBuilder.newBuilder().weakKeys().build();

    public LookupCache(long maximumBytes) {
        derived = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(maximumBytes)
                .weigher((key, value) -> (int) Math.min(Integer.MAX_VALUE, OVERHEAD_BYTES + bytes(value)))
                .build();
    }

    public void clear() {
        derived.invalidateAll();
    }

    /** Two threads may both compute a missing value; in return, computing one may ask for others. */
    <T> T get(Object key, Class<T> type, Supplier<T> compute) {
        Object value = derived.getIfPresent(key);
        if (value == null) {
            value = compute.get();
            derived.put(key, value);
        }
        return type.cast(value);
    }

    TableSummary summary(TableSnapshot table) {
        return summaries.asMap().computeIfAbsent(table, TableSummary::new);
    }

    private static long bytes(Object value) {
        if (value instanceof long[] longs) {
            return (long) longs.length * Long.BYTES;
        }
        if (value instanceof int[] ints) {
            return (long) ints.length * Integer.BYTES;
        }
        return value instanceof Classes classes ? classes.bytes() : 0;
    }
}
