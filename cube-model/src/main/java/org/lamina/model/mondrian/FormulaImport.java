package org.lamina.model.mondrian;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lamina.model.Names;

/** Carries over what a cube defines in MDX. The formulas stay as they are written. */
final class FormulaImport {
    private final Notes notes;
    private final List<XmlElement> schemaSets;
    private final Set<String> allDimensions = new HashSet<>();

    FormulaImport(XmlElement schema, Notes notes) {
        this.notes = notes;
        this.schemaSets = schema.children("NamedSet");
        Stream.concat(
                        schema.children("Dimension").stream(),
                        schema.children("Cube").stream()
                                .flatMap(cube -> cube.children("Dimension", "DimensionUsage").stream()))
                .forEach(dimension -> dimension.find("name").ifPresent(allDimensions::add));
    }

    /** Adds the calculated measures to the others, and returns the cube's keys from {@code measures} on. */
    Yaml read(XmlElement cube, MeasureList measures, Collection<String> dimensions) {
        Yaml members = new Yaml();
        for (XmlElement member : cube.children("CalculatedMember")) {
            notes.attempt(member, () -> {
                Yaml yaml = new Yaml().put("mdx", formula(member));
                String hierarchy = member.find("hierarchy")
                        .or(() -> member.find("dimension"))
                        .orElse("Measures");
                Optional<String> parent = member.find("parent");
                OptionalInt ordinal = properties(member, yaml, true);
                if (MdxNames.last(hierarchy).equalsIgnoreCase("Measures")) {
                    measures.add(member.name(), yaml, true, ordinal);
                } else {
                    members.add(
                            parent.orElse(hierarchy.startsWith("[") ? hierarchy : MdxNames.quote(hierarchy)) + "."
                                    + MdxNames.quote(member.name()),
                            yaml);
                }
            });
        }
        Yaml sets = new Yaml();
        for (XmlElement set : cube.children("NamedSet")) {
            notes.attempt(set, () -> sets.add(set.name(), set(set)));
        }
        for (XmlElement set : schemaSets) {
            notes.attempt(set, () -> {
                if (!sets.keys().contains(set.name()) && fits(formula(set), dimensions)) {
                    sets.add(set.name(), set(set));
                }
            });
        }
        if (measures.names().isEmpty()) {
            throw new NotCarried("none of its measures is left");
        }
        Optional<String> wanted = cube.find("defaultMeasure");
        Optional<String> defaultMeasure = wanted.flatMap(
                name -> Names.find(measures.names(), own -> own, name.startsWith("[") ? MdxNames.last(name) : name));
        if (wanted.isPresent() && defaultMeasure.isEmpty()) {
            notes.add(cube, "it has no measure " + wanted.get() + ", so its first is the default.");
        }
        return new Yaml()
                .put("measures", measures.yaml())
                .putIfPresent("default_measure", defaultMeasure)
                .putUnlessEmpty("members", members)
                .putUnlessEmpty("sets", sets);
    }

    /** Copies a member's format and properties, and returns its place among the measures if it asks for one. */
    OptionalInt properties(XmlElement member, Yaml yaml, boolean isCalculated) {
        yaml.putIfPresent("format", member.find("formatString")).present(member);
        OptionalInt ordinal = OptionalInt.empty();
        Yaml others = new Yaml();
        for (XmlElement property : member.children("CalculatedMemberProperty")) {
            Optional<String> value = property.find("value");
            Optional<String> expression = property.find("expression");
            Optional<Integer> number = value.or(() -> expression)
                    .filter(text -> text.matches("-?[0-9]{1,9}"))
                    .map(Integer::valueOf);
            String name = property.name().toUpperCase(Locale.ROOT);
            Optional<String> key = Optional.ofNullable(Map.of(
                            "FORMAT_STRING",
                            "format",
                            "DISPLAY_FOLDER",
                            "folder",
                            "CAPTION",
                            "title",
                            "DESCRIPTION",
                            "description")
                    .get(name));
            if (key.isPresent() && value.isPresent()) {
                yaml.put(key.get(), value.get());
            } else if (name.equals("MEMBER_ORDINAL") && number.isPresent()) {
                ordinal = OptionalInt.of(number.get());
                if (isCalculated) {
                    others.put(name, number.get().toString());
                }
            } else if (!isCalculated) {
                notes.add(property, "not carried over for a stored measure.");
            } else if (name.equals("SOLVE_ORDER") && number.isPresent()) {
                yaml.put("solve_order", number.get());
            } else {
                others.put(
                        property.name(),
                        expression.orElseGet(() -> "\"" + value.orElse("").replace("\"", "\"\"") + "\""));
            }
        }
        yaml.putUnlessEmpty("properties", others);
        return ordinal;
    }

    /** A set of the schema belongs to the cubes that have every dimension that it names. */
    private boolean fits(String formula, Collection<String> dimensions) {
        return allDimensions.stream()
                .filter(dimension -> !dimensions.contains(dimension))
                .noneMatch(dimension -> Pattern.compile("(?i)(?<![.\\w\\[])\\[?" + Pattern.quote(dimension) + "[].]")
                        .matcher(formula)
                        .find());
    }

    private static Yaml set(XmlElement set) {
        return new Yaml().put("mdx", formula(set)).present(set);
    }

    private static String formula(XmlElement element) {
        Optional<String> attribute = element.find("formula");
        return element.child("Formula")
                .map(XmlElement::text)
                .or(() -> attribute)
                .filter(text -> !text.isBlank())
                .orElseThrow(() -> new NotCarried("it has no formula"));
    }
}
