package org.lamina.model.yaml;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.model.cube.CubeDefinition;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Measure;
import org.lamina.model.error.Suggestions;
import org.lamina.model.expression.Expression;
import org.lamina.model.role.CubeGrant;
import org.lamina.model.role.HierarchyGrant;
import org.lamina.model.role.HierarchyGrant.Rule;
import org.lamina.model.role.HierarchyGrant.Totals;
import org.lamina.model.role.Role;

/** Reads one role. */
final class RoleReader {
    private RoleReader() {}

    static Role read(Setting setting, List<CubeDefinition> cubes) {
        List<String> names = cubes.stream().map(CubeDefinition::name).toList();
        return new Role(
                setting.name(),
                setting.section("cubes").get("cubes").named().stream()
                        .map(grant -> cubeGrant(grant, cubes.get(names.indexOf(grant.nameOneOf("cube", names)))))
                        .toList());
    }

    private static CubeGrant cubeGrant(Setting setting, CubeDefinition cube) {
        if (!setting.isMapping()) {
            setting.oneOf("kind of access", List.of("all"));
            return CubeGrant.whole(cube.name());
        }
        Section section = setting.section("hierarchies", "hidden_measures");
        List<String> measures = cube.measures().stream().map(Measure::name).toList();
        List<String> hidden = section.items("hidden_measures").stream()
                .map(item -> item.oneOf("measure", measures))
                .toList();
        if (hidden.containsAll(measures)) {
            throw setting.mistake("A role has to see at least one measure of a cube that it is granted.");
        }
        Map<List<String>, HierarchyGrant> grants = new LinkedHashMap<>();
        for (Setting limits : section.named("hierarchies")) {
            for (HierarchyGrant grant : hierarchyGrants(limits, cube)) {
                if (grants.put(List.of(grant.dimension(), grant.hierarchy()), grant) != null) {
                    throw limits.mistake("Hierarchy " + grant.hierarchy() + " is limited twice.");
                }
            }
        }
        for (Setting limits : section.named("hierarchies")) {
            cube.dimensions().stream()
                    .filter(dimension -> limits.isMapping() && dimension.name().equals(limits.name()))
                    .flatMap(dimension -> sameBottom(limits, dimension))
                    .forEach(grant -> grants.putIfAbsent(List.of(grant.dimension(), grant.hierarchy()), grant));
        }
        return new CubeGrant(cube.name(), hidden, List.copyOf(grants.values()));
    }

    /** Ends a dimension's other hierarchies above the levels that its first withholds, such as a calendar's days. */
    private static Stream<HierarchyGrant> sameBottom(Setting setting, Dimension dimension) {
        Hierarchy first = dimension.hierarchies().get(0);
        List<Expression> keys = first.levels().stream().map(Level::key).toList();
        List<Expression> withheld =
                keys.subList(hierarchyGrant(setting, dimension, first).bottom() + 1, keys.size());
        return dimension.hierarchies().stream()
                .skip(1)
                .flatMap(other -> IntStream.range(0, other.levels().size())
                        .filter(index ->
                                withheld.contains(other.levels().get(index).key()))
                        .limit(1)
                        .mapToObj(index -> index == 0
                                ? hidden(dimension, other)
                                : new HierarchyGrant(
                                        dimension.name(),
                                        other.name(),
                                        false,
                                        HierarchyGrant.ALL_LEVEL,
                                        index - 1,
                                        List.of(),
                                        Totals.VISIBLE)));
    }

    private static HierarchyGrant hidden(Dimension dimension, Hierarchy hierarchy) {
        return new HierarchyGrant(
                dimension.name(),
                hierarchy.name(),
                true,
                HierarchyGrant.ALL_LEVEL,
                hierarchy.levels().size() - 1,
                List.of(),
                Totals.VISIBLE);
    }

    /** A dimension's name limits its first hierarchy, and hides all of them. */
    private static List<HierarchyGrant> hierarchyGrants(Setting setting, CubeDefinition cube) {
        List<String> names = new ArrayList<>();
        for (Dimension dimension : cube.dimensions()) {
            if (dimension.name().equals(setting.name())) {
                return dimension.hierarchies().stream()
                        .limit(setting.isMapping() ? 1 : Integer.MAX_VALUE)
                        .map(hierarchy -> hierarchyGrant(setting, dimension, hierarchy))
                        .toList();
            }
            names.add(dimension.name());
            for (Hierarchy hierarchy : dimension.hierarchies()) {
                names.add(dimension.name() + "." + hierarchy.name());
                if (names.contains(setting.name())) {
                    return List.of(hierarchyGrant(setting, dimension, hierarchy));
                }
            }
        }
        throw setting.mistake(
                "There is no hierarchy '" + setting.name() + "'." + Suggestions.didYouMean(setting.name(), names));
    }

    private static HierarchyGrant hierarchyGrant(Setting setting, Dimension dimension, Hierarchy hierarchy) {
        List<String> levels = hierarchy.levelNames();
        if (!setting.isMapping()) {
            setting.oneOf("kind of access", List.of("none"));
            return hidden(dimension, hierarchy);
        }
        Section section = setting.section("top", "bottom", "members", "totals");
        Function<Setting, Integer> index = level -> levels.indexOf(level.oneOf("level", levels));
        int top = section.find("top").map(index).orElse(HierarchyGrant.ALL_LEVEL);
        int bottom = section.find("bottom").map(index).orElse(levels.size() - 1);
        if (top > bottom) {
            throw setting.mistake("Level " + levels.get(top) + " is below level " + levels.get(bottom) + ".");
        }
        return new HierarchyGrant(
                dimension.name(),
                hierarchy.name(),
                false,
                top,
                bottom,
                section.find("members").map(RoleReader::rules).orElse(List.of()),
                section.choice("totals", Totals.VISIBLE));
    }

    /** A list that starts by denying takes from all members. */
    private static List<Rule> rules(Setting setting) {
        List<Rule> rules = new ArrayList<>();
        for (Setting item : setting.items()) {
            Setting path = item.section("allow", "deny").exactlyOne(List.of("allow", "deny"));
            rules.add(new Rule(
                    path.name().equals("allow"),
                    path.items().stream().map(Setting::text).toList()));
        }
        if (rules.isEmpty()) {
            throw setting.mistake("'members' needs at least one 'allow' or 'deny'.");
        }
        if (!rules.get(0).allows()) {
            rules.add(0, new Rule(true, List.of()));
        }
        return rules;
    }
}
