package org.lamina.engine.aggregate;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.Model;

/** Derives each table's cuboids once per deployed model. */
public final class Cuboids {
    private final Cache<Model, Map<String, List<Cuboid>>> byModel =
            CacheBuilder.newBuilder().weakKeys().build();

    /** By definition. */
    Map<String, CuboidView> views(TableLookups lookups) {
        List<Cuboid> cuboids = byModel.asMap()
                .computeIfAbsent(lookups.context().snapshot().model(), model -> new ConcurrentHashMap<>())
                .computeIfAbsent(lookups.table().name(), table -> Cuboid.declared(lookups));
        Map<String, CuboidView> views = new LinkedHashMap<>();
        cuboids.forEach(cuboid -> views.put(cuboid.definition(), new CuboidView(cuboid, lookups)));
        return views;
    }
}
