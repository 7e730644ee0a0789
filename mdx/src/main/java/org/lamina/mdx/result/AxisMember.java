package org.lamina.mdx.result;

import org.jspecify.annotations.Nullable;

/** A member as a result shows it. Two are equal when they are the same member. */
public interface AxisMember {
    String uniqueName();

    String name();

    String caption();

    String levelUniqueName();

    String levelName();

    /** The depth of the member's level. The All level, or else the top one, is 0. */
    int levelNumber();

    boolean isAll();

    int childCount();

    @Nullable
    AxisMember parent();

    /** One of the axis's properties, of a class that cells have; null where this member has none. */
    @Nullable
    Object property(Axis.Property property);
}
