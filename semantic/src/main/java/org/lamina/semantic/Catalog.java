package org.lamina.semantic;

import java.util.List;
import java.util.Optional;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.Model;
import org.lamina.model.Names;

/** The cubes that one caller sees in one snapshot. Good for as long as that snapshot is pinned. */
public interface Catalog {
    Model model();

    QueryContext context();

    List<CubeView> cubes();

    /** In any letter case. */
    default Optional<CubeView> findCube(String name) {
        return Names.find(cubes(), CubeView::name, name);
    }

    /** Whether the caller may read the tables themselves, which know nothing of a role's limits. */
    boolean seesTables();
}
