package org.lamina.model.mondrian;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A dimension's hierarchies over one table, before a cube ties it to its facts.
 *
 * @param primaryKey the column of the table that facts name
 * @param hierarchies by name; the empty name is that of the dimension's own
 */
record ImportedDimension(
        ImportedTable table,
        Optional<String> primaryKey,
        boolean isTime,
        Map<String, ImportedDimension.Tree> hierarchies,
        Yaml yaml) {
    /** A hierarchy. */
    record Tree(List<Tier> tiers, Optional<String> allMember, String allLevel) {
        List<String> levelNames() {
            return tiers.stream().map(Tier::name).toList();
        }
    }

    /** A level. */
    record Tier(String name, String key, Optional<String> period) {}

    Stream<Tier> tiers() {
        return hierarchies.values().stream().flatMap(tree -> tree.tiers().stream());
    }
}
