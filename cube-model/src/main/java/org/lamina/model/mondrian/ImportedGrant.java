package org.lamina.model.mondrian;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.model.role.HierarchyGrant;
import org.lamina.model.role.HierarchyGrant.Rule;
import org.lamina.model.role.HierarchyGrant.Totals;

/**
 * A role's limits on one cube.
 *
 * @param hierarchies those that are limited, by their names in the model
 */
record ImportedGrant(Set<String> hiddenMeasures, Map<String, ImportedGrant.Limit> hierarchies) {
    static final ImportedGrant WHOLE = new ImportedGrant(Set.of(), Map.of());

    /**
     * The limits on one hierarchy.
     *
     * @param allMember the name that a rule's path may start with
     */
    record Limit(HierarchyGrant grant, List<String> levels, Optional<String> allMember) {
        private Object yaml() {
            if (grant.hidden()) {
                return "none";
            }
            List<Rule> rules = new ArrayList<>(grant.rules());
            if (!rules.isEmpty()
                    && !rules.get(0).allows()
                    && !rules.get(0).path().isEmpty()) {
                rules.add(0, new Rule(false, List.of())); // Mondrian starts from no member
            }
            List<Yaml> members = rules.stream()
                    .map(rule -> new Yaml().put(rule.allows() ? "allow" : "deny", rule.path()))
                    .toList();
            return new Yaml()
                    .putIfPresent(
                            "top",
                            Optional.of(grant.top()).filter(top -> top >= 0).map(levels::get))
                    .putIfPresent(
                            "bottom",
                            Optional.of(grant.bottom())
                                    .filter(bottom -> bottom < levels.size() - 1)
                                    .map(levels::get))
                    .put("totals", grant.totals().name().toLowerCase(Locale.ROOT))
                    .putIfPresent("members", Optional.of(members).filter(any -> !any.isEmpty()));
        }

        /** The members of either, the more lenient totals, and the levels that both see. */
        private Limit union(Limit other) {
            if (grant.hidden() || other.grant.hidden() || equals(other)) {
                return grant.hidden() ? other : this;
            }
            int top = Math.max(grant.top(), other.grant.top());
            int bottom = Math.min(grant.bottom(), other.grant.bottom());
            if (top > bottom) {
                throw new NotCarried("its roles have no level of " + grant.dimension() + " in common");
            }
            List<Totals> leniency = List.of(Totals.HIDDEN, Totals.VISIBLE, Totals.FULL);
            Totals totals =
                    leniency.get(Math.max(leniency.indexOf(grant.totals()), leniency.indexOf(other.grant.totals())));
            return new Limit(
                    new HierarchyGrant(
                            grant.dimension(),
                            grant.hierarchy(),
                            false,
                            top,
                            bottom,
                            either(rules(), other.rules()),
                            totals),
                    levels,
                    allMember);
        }

        /** With every path starting below the All member. */
        private List<Rule> rules() {
            if (grant.rules().isEmpty()) {
                return List.of(new Rule(true, List.of()));
            }
            return grant.rules().stream()
                    .map(rule -> allMember
                                    .filter(all -> startsWith(rule.path(), List.of(all)))
                                    .isPresent()
                            ? new Rule(
                                    rule.allows(),
                                    rule.path().subList(1, rule.path().size()))
                            : rule)
                    .toList();
        }
    }

    /** As in Mondrian, each hierarchy is joined on its own: one that either leaves free is free. */
    ImportedGrant union(ImportedGrant other) {
        Map<String, Limit> both = new LinkedHashMap<>();
        hierarchies.forEach((name, limit) -> Optional.ofNullable(other.hierarchies.get(name))
                .ifPresent(second -> both.put(name, limit.union(second))));
        Set<String> hidden = new LinkedHashSet<>(hiddenMeasures);
        hidden.retainAll(other.hiddenMeasures);
        return new ImportedGrant(hidden, both);
    }

    Object yaml() {
        Yaml byHierarchy = new Yaml();
        hierarchies.forEach((name, limit) -> byHierarchy.put(name, limit.yaml()));
        Yaml yaml = new Yaml()
                .putIfPresent(
                        "hidden_measures",
                        Optional.of(List.copyOf(hiddenMeasures)).filter(names -> !names.isEmpty()))
                .putUnlessEmpty("hierarchies", byHierarchy);
        return yaml.keys().isEmpty() ? "all" : yaml;
    }

    /** Rules that allow what either list does. Access changes only at members that a list names, so those are settled from the top. */
    private static List<Rule> either(List<Rule> one, List<Rule> other) {
        List<Rule> rules = new ArrayList<>();
        Stream.concat(one.stream(), other.stream())
                .map(Rule::path)
                .sorted(Comparator.comparingInt(List::size))
                .forEachOrdered(path -> {
                    boolean allowed = allows(one, path) || allows(other, path);
                    if (allowed != allows(rules, path)) {
                        rules.add(new Rule(allowed, path));
                    }
                });
        return rules.isEmpty() ? List.of(new Rule(false, List.of())) : rules;
    }

    private static boolean allows(List<Rule> rules, List<String> path) {
        return rules.stream()
                .filter(rule -> startsWith(path, rule.path()))
                .reduce((earlier, later) -> later)
                .filter(Rule::allows)
                .isPresent();
    }

    private static boolean startsWith(List<String> path, List<String> start) {
        return start.size() <= path.size()
                && IntStream.range(0, start.size()).allMatch(i -> start.get(i).equalsIgnoreCase(path.get(i)));
    }
}
