package org.lamina.model.role;

import java.util.List;
import java.util.Optional;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;

/** A cube, less what is hidden or limited. */
public record CubeGrant(String cube, List<String> hiddenMeasures, List<HierarchyGrant> hierarchies) {
    public CubeGrant {
        hiddenMeasures = List.copyOf(hiddenMeasures);
        hierarchies = List.copyOf(hierarchies);
    }

    public static CubeGrant whole(String cube) {
        return new CubeGrant(cube, List.of(), List.of());
    }

    public boolean isWhole() {
        return hiddenMeasures.isEmpty() && hierarchies.isEmpty();
    }

    public Optional<HierarchyGrant> limits(Dimension dimension, Hierarchy hierarchy) {
        return hierarchies.stream()
                .filter(grant -> grant.dimension().equals(dimension.name())
                        && grant.hierarchy().equals(hierarchy.name()))
                .findFirst();
    }
}
