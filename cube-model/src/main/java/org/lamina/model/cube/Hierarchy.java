package org.lamina.model.cube;

import java.util.List;
import java.util.Optional;

/**
 * Levels from the coarsest to the finest.
 *
 * @param allMember the name of the member above the first level, if there is one
 * @param defaultMember the names down to the member that stands in a query that mentions none; empty for the first
 * @param calendar where the members are periods of a calendar, and not read from a table
 */
public record Hierarchy(
        String name,
        Presentation presentation,
        List<Level> levels,
        Optional<String> allMember,
        Hierarchy.AllLabels allLabels,
        List<String> defaultMember,
        Optional<Calendar> calendar) {
    public Hierarchy {
        levels = List.copyOf(levels);
        defaultMember = List.copyOf(defaultMember);
    }

    /** The name of the All member's level, and what tools show in place of the member's name. */
    public record AllLabels(String level, Optional<String> caption) {
        public static final AllLabels USUAL = new AllLabels("(All)", Optional.empty());
    }

    /** Such a hierarchy has one level, whose members are each other's parents. */
    public boolean isParentChild() {
        return levels.get(0).parent().isPresent();
    }

    public boolean hasOperators() {
        return levels.get(0).operator().isPresent();
    }

    public List<String> levelNames() {
        return levels.stream().map(Level::name).toList();
    }
}
