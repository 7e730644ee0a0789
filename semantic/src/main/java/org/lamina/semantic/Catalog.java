package org.lamina.semantic;

import java.util.List;
import java.util.Optional;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.Model;
import org.lamina.model.Names;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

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

    /** A plan names tables and counts their rows, denied ones too, and what it prunes tells of their values. */
    default void checkMayExplain() {
        if (!seesTables()) {
            throw new LaminaException(
                    ErrorCode.INVALID_QUERY,
                    "A role with limits cannot see a plan, which would tell of what they hide. Explain without the role.");
        }
    }
}
