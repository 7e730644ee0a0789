package org.lamina.semantic;

import org.jspecify.annotations.Nullable;

/**
 * Asks for a value for each member of a level, or for some of them.
 *
 * @param members of that level, in any order, which may be data members; null for all
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
public record Grouping(LevelView level, int @Nullable [] members) {
    public static Grouping by(LevelView level) {
        return new Grouping(level, null);
    }

    public HierarchyView hierarchy() {
        return level.hierarchy();
    }
}
