package org.lamina.semantic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The members of a hierarchy that the caller sees, numbered from 0 in hierarchical order: each comes right before its
 * descendants. Numbers from {@link #size} on are data members, which every method takes. Arrays may be shared: do not
 * change them.
 */
public interface Members {
    int NONE = -1;

    /** A member's name in any letter case, or the text of its key. */
    record Step(String text, boolean byKey) {}

    int size();

    /** {@link #NONE} at the top. That of a data member is the member that it belongs to. */
    int parent(int member);

    /** The member and its descendants are those from it up to this number, exclusive. */
    int end(int member);

    /** The children of {@link #NONE} are the members at the top. */
    int[] children(int member);

    int childCount(int member);

    LevelView level(int member);

    /** The depth of its level or, in a parent-child hierarchy, its number of ancestors. */
    int depth(int member);

    /** In hierarchical order. The level of a parent-child hierarchy has the members of every depth. */
    int[] at(LevelView level);

    /** Null for the All member and the unknown member. */
    @Nullable
    Object key(int member);

    /** What the member is sorted by among its siblings. Null where it has no key. */
    @Nullable
    Object order(int member);

    String name(int member);

    String caption(int member);

    String uniqueName(int member);

    /** The value of the property at this index of its level's {@link LevelView#properties}. */
    @Nullable
    Object property(int member, int index);

    /**
     * The member that a path leads to from another, or from the top if that is {@link #NONE}; else {@link #NONE}. A
     * path may name or leave out the All member and the hidden members of a ragged hierarchy.
     */
    int find(int from, List<Step> path);

    /** The first member of the level with that name in any letter case, or {@link #NONE}. */
    int named(LevelView level, String name);

    /** The first member of the level whose key, and before it any number of its ancestors' keys, have these texts. */
    int keyed(LevelView level, List<String> keys);

    /** In a parent-child hierarchy, what stands for a member's own facts alone. Elsewhere the member itself. */
    int dataMember(int member);
}
