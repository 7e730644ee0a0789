package org.lamina.model.yaml;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.lamina.model.Names;
import org.lamina.model.cube.CombinedCube;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Measure;

/** Reads a cube that combines others. */
final class CombinedCubeReader {
    private final Setting setting;
    private final Section section;
    private final Map<String, Cube> parts = new LinkedHashMap<>();

    private CombinedCubeReader(Setting setting, Map<String, Cube> cubes) {
        this.setting = setting;
        this.section = setting.section(CalculationReader.cubeKeys("combines", "ignore_unrelated"));
        for (Setting part : section.items("combines")) {
            parts.put(
                    part.text(),
                    requireNonNull(cubes.get(part.oneOf("cube with a fact table called", cubes.keySet()))));
        }
        if (parts.isEmpty()) {
            throw section.get("combines").mistake("Name the cubes that " + setting.name() + " combines.");
        }
    }

    static CombinedCube read(Setting setting, Map<String, Cube> cubes) {
        return new CombinedCubeReader(setting, cubes).read();
    }

    private CombinedCube read() {
        List<Measure> measures = measures();
        return new CombinedCube(
                setting.name(),
                Presentations.read(section),
                List.copyOf(parts.values()),
                section.items("ignore_unrelated").stream()
                        .map(part -> part.oneOf("combined cube", parts.keySet()))
                        .toList(),
                dimensionNames().stream().map(this::dimension).toList(),
                measures,
                CalculationReader.read(section, measures));
    }

    private List<String> dimensionNames() {
        List<String> all = parts.values().stream()
                .flatMap(part -> part.dimensions().stream())
                .map(Dimension::name)
                .distinct()
                .toList();
        List<String> chosen = section.find("dimensions")
                .map(list -> list.items().stream()
                        .map(item -> item.oneOf("dimension", all))
                        .distinct()
                        .toList())
                .orElse(all);
        requireDistinct(chosen, "dimension", "Spell its name alike in the cubes.");
        return chosen;
    }

    private Dimension dimension(String name) {
        List<Dimension> versions = parts.values().stream()
                .flatMap(part -> part.dimension(name).stream())
                .toList();
        Map<String, Hierarchy> deepest = new LinkedHashMap<>();
        for (Dimension version : versions) {
            version.hierarchies()
                    .forEach(each -> deepest.merge(each.name(), each, (one, other) -> deeper(name, one, other)));
        }
        Dimension first = versions.get(0);
        return new Dimension(name, first.presentation(), first.bridge(), first.via(), List.copyOf(deepest.values()));
    }

    private Hierarchy deeper(String dimension, Hierarchy one, Hierarchy other) {
        if (!periods(one).equals(periods(other))) {
            throw setting.mistake(
                    "The combined cubes disagree on dimension " + dimension + ": hierarchy " + one.name()
                            + " is not the same calendar in both. Give both a 'calendar' and the same 'fiscal_year_start', or rename one dimension.");
        }
        for (int index = 0; index < Math.min(one.levels().size(), other.levels().size()); index++) {
            Level level = one.levels().get(index);
            Level counterpart = other.levels().get(index);
            if (!level.name().equals(counterpart.name())
                    || !level.key().type().holdsSameValuesAs(counterpart.key().type())
                    || level.parent().isPresent() != counterpart.parent().isPresent()) {
                throw setting.mistake("The combined cubes disagree on dimension " + dimension + ": level "
                        + describe(level) + " does not match " + describe(counterpart)
                        + ". Give both the same levels from the top down, or rename one dimension.");
            }
        }
        return other.levels().size() > one.levels().size() ? other : one;
    }

    private static Optional<List<Object>> periods(Hierarchy hierarchy) {
        return hierarchy.calendar().map(calendar -> List.of(calendar.scheme(), calendar.firstMonth()));
    }

    private static String describe(Level level) {
        return level.name() + " (" + level.key().type() + " " + level.key() + ")";
    }

    /** Every measure of the parts comes first, unless the cube picks some with {@code from}. */
    private List<Measure> measures() {
        List<Setting> own = section.named("measures");
        List<Measure> measures = new ArrayList<>();
        if (own.stream().noneMatch(measure -> measure.has("from"))) {
            parts.values().forEach(part -> measures.addAll(part.measures()));
        }
        own.forEach(
                measure -> measures.add(measure.has("from") ? picked(measure) : CalculationReader.measure(measure)));
        requireDistinct(
                measures.stream().map(Measure::name).toList(), "measure", "Rename one, or pick with {from: cube}.");
        return measures;
    }

    private Measure picked(Setting measure) {
        Section pick = measure.section(Presentations.with("from"));
        Cube part = requireNonNull(parts.get(pick.get("from").oneOf("combined cube", parts.keySet())));
        List<String> names = part.measures().stream().map(Measure::name).toList();
        Measure original =
                part.measures().get(names.indexOf(measure.nameOneOf("measure in " + part.name() + " called", names)));
        return original.with(Presentations.read(pick, original.presentation()));
    }

    private void requireDistinct(List<String> names, String kind, String advice) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(Names.fold(name))) {
                throw setting.mistake(
                        "Cube " + setting.name() + " gets a " + kind + " '" + name + "' twice. " + advice);
            }
        }
    }
}
