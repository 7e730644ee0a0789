package org.lamina.model.yaml;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.model.Naming;
import org.lamina.model.cube.Bridge;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;

/** Reads a cube's dimensions, which it defines itself or takes from the model's shared ones. */
final class DimensionReader {
    private static final List<String> SHAPES = List.of("levels", "calendar", "hierarchies", "attributes");
    private static final String[] SHAPE_KEYS = {
        "levels",
        "calendar",
        "hierarchies",
        "attributes",
        "all",
        "all_level",
        "all_caption",
        "default",
        "fiscal_year_start",
        "weeks"
    };

    private final Tables tables;
    private final RowExpressions expressions;
    private final Naming naming;
    private final Map<String, Setting> shared = new LinkedHashMap<>();

    DimensionReader(Tables tables, RowExpressions expressions, Naming naming, List<Setting> sharedSettings) {
        this.naming = naming;
        this.tables = tables;
        this.expressions = expressions;
        for (Setting setting : sharedSettings) {
            shared.put(setting.name(), setting);
            Section section = section(setting, "table");
            new HierarchyReader(expressions, tableOf(section), naming, setting).readAll(section);
        }
    }

    Dimension read(Setting setting, Table fact) {
        if (setting.name().equalsIgnoreCase("Measures")) {
            throw setting.mistake("The name 'Measures' is kept for the dimension of the measures.");
        }
        Section section = section(setting, "via", "bridge", "use", "down_to");
        Optional<Bridge> bridge = section.find("bridge").map(given -> bridge(given, fact));
        Table start = bridge.map(given -> tables.get(given.table())).orElse(fact);
        List<String> via = section.find("via")
                .map(path -> Paths.references(path, start, tables))
                .orElse(List.of());
        Table table = tables.follow(start, via);
        Section shape = sharedShape(setting, section, table).orElse(section);
        List<Hierarchy> hierarchies = new HierarchyReader(expressions, table, naming, setting).readAll(shape);
        if (bridge.isPresent() && hierarchies.stream().anyMatch(Hierarchy::hasOperators)) {
            throw setting.mistake("A dimension with a bridge cannot have a level with an operator.");
        }
        return new Dimension(
                setting.name(),
                Presentations.read(section, Presentations.read(shape)),
                bridge,
                via,
                section.find("down_to").map(level -> downTo(level, hierarchies)).orElse(hierarchies));
    }

    private Bridge bridge(Setting setting, Table fact) {
        Section section = setting.section("table", "key", "fact_key");
        Table table = tables.get(section.get("table").oneOf("table", tables.names()));
        Expression key = expressions.read(section.get("key"), table);
        Expression factKey = expressions.read(section.find("fact_key").orElse(section.get("key")), fact);
        if (!key.type().holdsSameValuesAs(factKey.type())) {
            throw setting.mistake(
                    "The bridge's key is " + key.type() + ", but that of the facts is " + factKey.type() + ".");
        }
        return new Bridge(table.name(), key, factKey);
    }

    private Optional<Section> sharedShape(Setting setting, Section section, Table table) {
        Optional<Setting> use = section.find("use");
        if (use.isEmpty()
                && (!shared.containsKey(setting.name()) || SHAPES.stream().anyMatch(setting::has))) {
            return Optional.empty();
        }
        String name = use.map(given -> given.oneOf("shared dimension", shared.keySet()))
                .orElse(setting.name());
        section.forbid("a shared dimension", SHAPE_KEYS);
        Section shape = section(requireNonNull(shared.get(name)), "table");
        if (!tableOf(shape).equals(table)) {
            throw setting.mistake("Shared dimension " + name + " reads table "
                    + tableOf(shape).name() + ", so 'via' has to lead there, not to " + table.name() + ".");
        }
        return Optional.of(shape);
    }

    /** The hierarchies that have a level, ending with it. */
    private static List<Hierarchy> downTo(Setting setting, List<Hierarchy> hierarchies) {
        String level = setting.oneOf(
                "level",
                hierarchies.stream().flatMap(each -> each.levelNames().stream()).toList());
        return hierarchies.stream()
                .filter(hierarchy -> hierarchy.levelNames().contains(level))
                .map(hierarchy -> new Hierarchy(
                        hierarchy.name(),
                        hierarchy.presentation(),
                        hierarchy.levels().subList(0, hierarchy.levelNames().indexOf(level) + 1),
                        hierarchy.allMember(),
                        hierarchy.allLabels(),
                        hierarchy.defaultMember(),
                        hierarchy.calendar()))
                .toList();
    }

    private Table tableOf(Section sharedDimension) {
        return tables.get(sharedDimension.get("table").oneOf("table", tables.names()));
    }

    private static Section section(Setting setting, String... ownKeys) {
        return setting.section(Stream.concat(Stream.of(ownKeys), Presentations.with(SHAPE_KEYS).stream())
                .toList());
    }
}
