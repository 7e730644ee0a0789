package org.lamina.model.role;

import java.util.List;

/**
 * A role's limits on one hierarchy.
 *
 * @param top the index of the highest level that the role sees, or {@link #ALL_LEVEL}
 * @param bottom the index of the lowest
 * @param rules applied in order, starting from no member at all; without rules, every member is allowed
 */
public record HierarchyGrant(
        String dimension, String hierarchy, boolean hidden, int top, int bottom, List<Rule> rules, Totals totals) {
    public static final int ALL_LEVEL = -1;

    public HierarchyGrant {
        rules = List.copyOf(rules);
    }

    /** Allows or denies the member that the names lead to, with its descendants. No names stand for all members. */
    public record Rule(boolean allows, List<String> path) {
        public Rule {
            path = List.copyOf(path);
        }
    }

    /** What a member shows when the role is denied some of its descendants. */
    public enum Totals {
        /** The total of those that are allowed. */
        VISIBLE,
        /** The total of all. */
        FULL,
        /** Nothing. */
        HIDDEN
    }
}
