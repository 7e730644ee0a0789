package org.lamina.engine.aggregate;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.Model;
import org.lamina.store.segment.Segment;

/** Derives each table's cuboids once per deployed model. */
public final class Cuboids {
    private final Cache<Model, Map<String, List<Cuboid>>> byModel =
            CacheBuilder.newBuilder().weakKeys().build();

    private final Cache<Model, Map<String, Optional<Cuboid>>> archivedByModel =
            CacheBuilder.newBuilder().weakKeys().build();

    /** The cuboid of one of an outline's aggregates, if today's model can read it. */
    Optional<Cuboid> ofOutline(Segment outline, String definition, TableLookups lookups) {
        return outline.attachment(CuboidText.attachmentName(definition))
                .flatMap(text -> archivedByModel
                        .asMap()
                        .computeIfAbsent(lookups.context().snapshot().model(), _ -> new ConcurrentHashMap<>())
                        .computeIfAbsent(definition, _ -> CuboidText.read(text, definition, lookups)));
    }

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
