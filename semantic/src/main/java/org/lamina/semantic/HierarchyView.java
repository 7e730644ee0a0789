package org.lamina.semantic;

import java.util.List;
import org.lamina.model.cube.Presentation;

/** A hierarchy of one {@link CubeView}. */
public interface HierarchyView {
    /** Its position in {@link CubeView#hierarchies}. */
    int ordinal();

    DimensionView dimension();

    /** Its own name, such as Weekly. That of a dimension's unnamed hierarchy is the dimension's. */
    String name();

    /** In the model's naming: {@code [Time.Weekly]} or {@code [Time].[Weekly]}. */
    String uniqueName();

    Presentation presentation();

    /** Those that the caller sees, from the top. The first is (All) if {@link #hasAll}. */
    List<LevelView> levels();

    /** Whether member 0 is the All member. */
    default boolean hasAll() {
        return levels().get(0).isAll();
    }

    String allLevelName();

    boolean isParentChild();

    /** Whether a member's children may be more than one level below it. */
    boolean isRagged();

    /** Read on first use. */
    Members members();

    /** {@link Members#NONE} if there are no members. Reads none when it is the All member. */
    int defaultMember();
}
