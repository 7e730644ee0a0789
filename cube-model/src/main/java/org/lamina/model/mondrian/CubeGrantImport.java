package org.lamina.model.mondrian;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.lamina.model.Names;

/** Carries over a role's limits on one cube. */
final class CubeGrantImport {
    private static final String NONE = "none";
    private static final String MEASURES = "Measures";
    private static final Map<String, String> TOTALS = Map.of("full", "full", "partial", "visible", "hidden", "hidden");

    private final ImportedCube cube;
    /** The levels of each hierarchy, which is called Dimension or Dimension.Hierarchy. */
    private final Map<String, List<String>> hierarchies = new LinkedHashMap<>();

    private final Map<String, Object> limits = new LinkedHashMap<>();
    private final Set<String> hiddenMeasures = new LinkedHashSet<>();

    CubeGrantImport(ImportedCube cube) {
        this.cube = cube;
        cube.dimensions()
                .forEach((dimension, imported) -> imported.hierarchies()
                        .forEach((name, tiers) -> hierarchies.put(
                                name.isEmpty() ? dimension : dimension + "." + name,
                                tiers.stream().map(ImportedDimension.Tier::name).toList())));
    }

    /** Empty if the whole cube is granted. */
    Optional<Yaml> read(XmlElement grant) {
        if (!grant.is("access", "all")) {
            hierarchies.keySet().forEach(hierarchy -> limits.put(hierarchy, NONE));
        }
        for (XmlElement dimensionGrant : grant.children("DimensionGrant")) {
            String name = MdxNames.last(dimensionGrant.get("dimension"));
            boolean allows = dimensionGrant.is("access", "all");
            if (!name.equalsIgnoreCase(MEASURES)) {
                hierarchiesOf(name)
                        .forEach(hierarchy -> limits.compute(hierarchy, (unused, before) -> allows ? null : NONE));
            } else if (dimensionGrant.is("access", NONE)) {
                hiddenMeasures.addAll(cube.measures().names());
            }
        }
        grant.children("HierarchyGrant").forEach(this::readHierarchy);
        if (hiddenMeasures.containsAll(cube.measures().names())) {
            throw new NotCarried("it allows no measure of cube " + cube.name());
        }
        Yaml byHierarchy = new Yaml();
        limits.forEach((hierarchy, limit) -> byHierarchy.put(nameInModel(hierarchy), limit));
        Yaml yaml = new Yaml()
                .putIfPresent(
                        "hidden_measures",
                        Optional.of(List.copyOf(hiddenMeasures)).filter(names -> !names.isEmpty()))
                .putUnlessEmpty("hierarchies", byHierarchy);
        return yaml.keys().isEmpty() ? Optional.empty() : Optional.of(yaml);
    }

    private void readHierarchy(XmlElement grant) {
        String given = String.join(".", MdxNames.parts(grant.get("hierarchy")));
        String totals = Optional.ofNullable(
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
            limits.put(hierarchy, NONE);
        } else {
            List<Yaml> rules = new ArrayList<>();
            for (XmlElement member : grant.children("MemberGrant")) {
                boolean allows = member.is("access", "all");
                if (rules.isEmpty() && !allows) {
                    rules.add(new Yaml().put("deny", List.of())); // Mondrian starts from no member
                }
                rules.add(new Yaml()
                        .put(allows ? "allow" : "deny", MdxNames.memberPath(member.get("member"), hierarchy)));
            }
            limits.put(
                    hierarchy,
                    new Yaml()
                            .putIfPresent(
                                    "top",
                                    grant.find("topLevel")
                                            .map(MdxNames::last)
                                            .filter(level -> !level.equals("(All)"))
                                            .map(level -> level(hierarchy, level)))
                            .putIfPresent(
                                    "bottom",
                                    grant.find("bottomLevel").map(level -> level(hierarchy, MdxNames.last(level))))
                            .put("totals", totals)
                            .putIfPresent("members", Optional.of(rules).filter(any -> !any.isEmpty())));
        }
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

    private String level(String hierarchy, String name) {
        return Names.find(requireNonNull(hierarchies.get(hierarchy)), level -> level, name)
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
