package org.lamina.model.mondrian;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.lamina.model.Names;
import org.lamina.model.role.HierarchyGrant;
import org.lamina.model.role.HierarchyGrant.Rule;
import org.lamina.model.role.HierarchyGrant.Totals;

/** Carries over a role's limits on one cube. */
final class CubeGrantImport {
    private static final String NONE = "none";
    private static final String MEASURES = "Measures";
    private static final Map<String, Totals> TOTALS =
            Map.of("full", Totals.FULL, "partial", Totals.VISIBLE, "hidden", Totals.HIDDEN);

    private final ImportedCube cube;
    /** Each is called Dimension or Dimension.Hierarchy. */
    private final Map<String, ImportedDimension.Tree> hierarchies = new LinkedHashMap<>();

    private final Map<String, HierarchyGrant> limits = new LinkedHashMap<>();
    private final Set<String> hiddenMeasures = new LinkedHashSet<>();

    CubeGrantImport(ImportedCube cube) {
        this.cube = cube;
        cube.dimensions()
                .forEach((dimension, imported) -> imported.hierarchies()
                        .forEach((name, tree) ->
                                hierarchies.put(name.isEmpty() ? dimension : dimension + "." + name, tree)));
    }

    ImportedGrant read(XmlElement grant) {
        if (!grant.is("access", "all")) {
            hierarchies.keySet().forEach(hierarchy -> limits.put(hierarchy, hidden(hierarchy)));
        }
        for (XmlElement dimensionGrant : grant.children("DimensionGrant")) {
            String name = MdxNames.last(dimensionGrant.get("dimension"));
            boolean allows = dimensionGrant.is("access", "all");
            if (!name.equalsIgnoreCase(MEASURES)) {
                hierarchiesOf(name)
                        .forEach(hierarchy ->
                                limits.compute(hierarchy, (_, before) -> allows ? null : hidden(hierarchy)));
            } else if (dimensionGrant.is("access", NONE)) {
                hiddenMeasures.addAll(cube.measures().names());
            }
        }
        grant.children("HierarchyGrant").forEach(this::readHierarchy);
        if (hiddenMeasures.containsAll(cube.measures().names())) {
            throw new NotCarried("it allows no measure of cube " + cube.name());
        }
        Map<String, ImportedGrant.Limit> byName = new LinkedHashMap<>();
        limits.forEach((name, limit) -> byName.put(
                nameInModel(name),
                new ImportedGrant.Limit(
                        limit, tree(name).levelNames(), tree(name).allMember())));
        return new ImportedGrant(hiddenMeasures, byName);
    }

    private void readHierarchy(XmlElement grant) {
        String given = String.join(".", MdxNames.parts(grant.get("hierarchy")));
        Totals totals = Optional.ofNullable(
                        TOTALS.get(grant.find("rollupPolicy").orElse("full").toLowerCase(Locale.ROOT)))
                .orElseThrow(() -> new NotCarried("there is no roll-up policy " + grant.get("rollupPolicy")));
        if (given.equalsIgnoreCase(MEASURES)) {
            readMeasures(grant);
            return;
        }
        String hierarchy = Names.find(hierarchies.keySet(), name -> name, given)
                .orElseGet(() -> hierarchiesOf(given).get(0));
        if (grant.is("access", "all")) {
            limits.remove(hierarchy);
        } else if (!grant.is("access", "custom")) {
            limits.put(hierarchy, hidden(hierarchy));
        } else {
            List<Rule> rules = grant.children("MemberGrant").stream()
                    .map(member ->
                            new Rule(member.is("access", "all"), MdxNames.memberPath(member.get("member"), hierarchy)))
                    .toList();
            int top = grant.find("topLevel")
                    .map(MdxNames::last)
                    .filter(level -> !level.equalsIgnoreCase(tree(hierarchy).allLevel()))
                    .map(level -> level(hierarchy, level))
                    .orElse(HierarchyGrant.ALL_LEVEL);
            int bottom = grant.find("bottomLevel")
                    .map(level -> level(hierarchy, MdxNames.last(level)))
                    .orElse(tree(hierarchy).tiers().size() - 1);
            limits.put(hierarchy, new HierarchyGrant(hierarchy, hierarchy, false, top, bottom, rules, totals));
        }
    }

    private static HierarchyGrant hidden(String hierarchy) {
        return new HierarchyGrant(hierarchy, hierarchy, true, 0, 0, List.of(), Totals.VISIBLE);
    }

    private ImportedDimension.Tree tree(String hierarchy) {
        return requireNonNull(hierarchies.get(hierarchy));
    }

    private void readMeasures(XmlElement grant) {
        List<XmlElement> members = grant.children("MemberGrant");
        hiddenMeasures.clear();
        if (grant.is("access", NONE) || !members.isEmpty()) {
            hiddenMeasures.addAll(cube.measures().names());
        }
        for (XmlElement member : members) {
            Optional<String> measure =
                    Names.find(cube.measures().names(), name -> name, MdxNames.last(member.get("member")));
            measure.ifPresent(member.is("access", "all") ? hiddenMeasures::remove : hiddenMeasures::add);
        }
    }

    private int level(String hierarchy, String name) {
        List<String> levels = tree(hierarchy).levelNames();
        return Names.find(levels, level -> level, name)
                .map(levels::indexOf)
                .orElseThrow(() -> new NotCarried("hierarchy " + hierarchy + " has no level " + name));
    }

    private List<String> hierarchiesOf(String given) {
        String dimension = Names.find(cube.dimensions().keySet(), name -> name, given)
                .orElseThrow(() -> new NotCarried("cube " + cube.name() + " lacks " + given + ", which it limits"));
        return requireNonNull(cube.dimensions().get(dimension)).hierarchies().keySet().stream()
                .map(name -> name.isEmpty() ? dimension : dimension + "." + name)
                .toList();
    }

    /** In a model, a dimension's name alone would hide all its hierarchies. */
    private String nameInModel(String hierarchy) {
        return cube.dimensions().containsKey(hierarchy)
                        && hierarchiesOf(hierarchy).size() > 1
                ? hierarchy + "." + hierarchy
                : hierarchy;
    }
}
