package org.lamina.semantic;

import java.util.List;
import org.lamina.model.cube.Presentation;

/** A dimension with the hierarchies that the caller sees, of which there is at least one. */
public record DimensionView(String name, Presentation presentation, boolean isTime, List<HierarchyView> hierarchies) {
    public DimensionView {
        hierarchies = List.copyOf(hierarchies);
    }

    public String uniqueName() {
        return UniqueNames.quote(name);
    }
}
