package org.lamina.semantic.member;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the latest value of each thing that is computed from a snapshot, for as long as memory allows. */
public final class Derived {
    private static final class Slot {
        private @Nullable List<?> inputs;
        private @Nullable Object value;
    }

    private final Cache<Object, Slot> slots =
            CacheBuilder.newBuilder().softValues().build();

    public void clear() {
        slots.invalidateAll();
    }

    /**
     * Computes the value unless it is known for equal inputs. Threads that want the same thing wait for one another.
     *
     * @param what equal for the same computation
     */
    <T> T get(Object what, List<?> inputs, Class<T> type, Supplier<T> compute) {
        Slot slot = slots.asMap().computeIfAbsent(what, _ -> new Slot());
        synchronized (slot) {
            if (slot.value == null || !inputs.equals(slot.inputs)) {
                slot.value = null; // the old and the new may not both fit in memory
                slot.value = compute.get();
                slot.inputs = inputs;
            }
            return type.cast(slot.value);
        }
    }
}
