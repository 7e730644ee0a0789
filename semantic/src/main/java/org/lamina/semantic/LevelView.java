package org.lamina.semantic;

import java.util.List;
import java.util.Optional;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Presentation;
import org.lamina.model.cube.Property;

/**
 * A level of one {@link HierarchyView}.
 *
 * @param depth counted from 0 at the hierarchy's top level, even if the caller does not see that one
 * @param definition empty for the (All) level
 */
public record LevelView(HierarchyView hierarchy, int depth, Optional<Level> definition) {
    public boolean isAll() {
        return definition.isEmpty();
    }

    public String name() {
        return definition.map(Level::name).orElseGet(hierarchy::allLevelName);
    }

    public String uniqueName() {
        return hierarchy.uniqueName() + "." + UniqueNames.quote(name());
    }

    public Presentation presentation() {
        return definition.map(Level::presentation).orElse(Presentation.PLAIN);
    }

    public Level.Period period() {
        return definition.map(Level::period).orElse(Level.Period.NONE);
    }

    public List<Property> properties() {
        return definition.map(Level::properties).orElse(List.of());
    }

    @Override
    public String toString() {
        return uniqueName();
    }
}
