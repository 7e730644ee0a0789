package org.lamina.model.mondrian;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.lamina.model.Names;
import org.lamina.model.table.Column;

/** Carries over the cubes that have a fact table, and the shared dimensions that they use. */
final class CubeImport {
    private static final Map<String, String> AGGREGATORS = Map.of(
            "sum",
            "sum",
            "count",
            "count",
            "min",
            "min",
            "max",
            "max",
            "avg",
            "avg",
            "distinct-count",
            "distinct",
            "distinct count",
            "distinct");

    private final ImportedTables tables;
    private final ValueImport values;
    private final FormulaImport formulas;
    private final DimensionImport dimensions;
    private final Notes notes;
    private final Map<String, ImportedDimension> shared = new LinkedHashMap<>();
    /** Shared dimensions without a table, which each cube reads from its own facts. */
    private final Map<String, XmlElement> degenerate = new HashMap<>();

    CubeImport(XmlElement schema, ImportedTables tables, ValueImport values, FormulaImport formulas, Notes notes) {
        this.tables = tables;
        this.values = values;
        this.formulas = formulas;
        this.dimensions = new DimensionImport(tables, values, notes);
        this.notes = notes;
        for (XmlElement dimension : schema.children("Dimension")) {
            dimension.ignore("foreignKey");
            notes.attempt(dimension, () -> {
                if (dimension
                        .child("Hierarchy")
                        .filter(first -> first.child(Snowflake.RELATIONS).isEmpty())
                        .isPresent()) {
                    degenerate.put(dimension.name(), dimension);
                } else {
                    shared.put(dimension.name(), dimensions.read(dimension, Optional.empty()));
                }
            });
        }
    }

    Yaml sharedDimensions() {
        Yaml yaml = new Yaml();
        shared.forEach((name, dimension) ->
                yaml.put(name, new Yaml().put("table", dimension.table().name()).putAll(dimension.yaml())));
        return yaml;
    }

    ImportedCube read(XmlElement cube) {
        cube.ignore("cache");
        XmlElement relation =
                cube.child("Table", "View", "InlineTable").orElseThrow(() -> new NotCarried("it names no fact table"));
        ImportedTable fact = tables.of(relation);
        Snowflake facts = new Snowflake(ImportedTables.alias(relation), fact);
        Map<String, ImportedDimension> used = new LinkedHashMap<>();
        Yaml dimensionsYaml = new Yaml();
        List<List<String>> aggregates = new ArrayList<>();
        for (XmlElement usage : cube.children("Dimension", "DimensionUsage")) {
            notes.attempt(usage, () -> {
                usage.ignore("highCardinality", "usagePrefix");
                Optional<String> source =
                        usage.tag().equals("DimensionUsage") ? Optional.of(usage.get("source")) : Optional.empty();
                Optional<ImportedDimension> common = source.map(shared::get);
                ImportedDimension dimension = common.orElseGet(
                        () -> dimensions.read(source.isEmpty() ? usage : degenerate(source.get()), Optional.of(facts)));
                Yaml yaml = join(usage, dimension, fact);
                if (common.isPresent()) {
                    yaml.putIfPresent("use", source.filter(name -> !name.equals(usage.name())));
                } else {
                    yaml.putAll(dimension.yaml());
                }
                dimensionsYaml.add(usage.name(), yaml.present(usage));
                used.put(usage.name(), dimension);
                if (dimension.isTime() && !yaml.keys().contains("bridge")) {
                    partition(usage, dimension, fact);
                    summaryLevel(usage.name(), dimension)
                            .filter(_ -> aggregates.isEmpty())
                            .ifPresent(level -> aggregates.add(List.of(level)));
                }
            });
        }
        MeasureList measures = new MeasureList();
        cube.children("Measure").forEach(measure -> notes.attempt(measure, () -> addMeasure(measure, facts, measures)));
        measures.addFactCount();
        Yaml yaml = new Yaml()
                .present(cube)
                .put("fact", fact.name())
                .putUnlessEmpty("dimensions", dimensionsYaml)
                .putAll(formulas.read(cube, measures, used.keySet()))
                .put("aggregates", aggregates);
        return new ImportedCube(cube.name(), used, measures, yaml);
    }

    private XmlElement degenerate(String name) {
        return Optional.ofNullable(degenerate.get(name))
                .orElseThrow(() -> new NotCarried("the shared dimension " + name + " is missing"));
    }

    /** The keys that tie a dimension to the facts. */
    private Yaml join(XmlElement usage, ImportedDimension dimension, ImportedTable fact) {
        Optional<String> foreignKey = usage.find("foreignKey");
        Optional<String> level = usage.find("level").map(MdxNames::last);
        boolean onFacts = dimension.table() == fact
                && (foreignKey.isEmpty()
                        || dimension.primaryKey().isEmpty()
                        || foreignKey.equals(dimension.primaryKey()));
        if (onFacts && level.isEmpty()) {
            return new Yaml();
        }
        String column = fact.column(usage.get("foreignKey")).name();
        if (level.isPresent()) {
            ImportedDimension.Tier tier = Names.find(
                            dimension.tiers().toList(), ImportedDimension.Tier::name, level.get())
                    .orElseThrow(() -> new NotCarried("it has no level " + level.get()));
            return bridge(dimension, tier.key(), column).put("down_to", tier.name());
        }
        String primaryKey = dimension.primaryKey().orElseThrow(() -> new NotCarried("it has no primary key"));
        if (dimension.table().isUnique(primaryKey)) {
            return new Yaml().put("via", fact.refer(column, dimension.table(), primaryKey));
        }
        notes.add(
                usage,
                "its primary key " + primaryKey
                        + " is not unique, so it is many-to-many. A fact counts once in a member, where Mondrian counts it once for each row.");
        return bridge(dimension, primaryKey, column);
    }

    private static Yaml bridge(ImportedDimension dimension, String key, String factKey) {
        return new Yaml()
                .put(
                        "bridge",
                        new Yaml()
                                .put("table", dimension.table().name())
                                .put("key", key)
                                .put("fact_key", factKey));
    }

    /** By the foreign key if it is a date, and else by the first date of the time dimension's table. */
    private void partition(XmlElement usage, ImportedDimension time, ImportedTable fact) {
        if (fact.isPartitioned()) {
            return;
        }
        Optional<Column> foreignKey =
                usage.find("foreignKey").filter(_ -> time.table() != fact).map(fact::column);
        Optional<String> date = foreignKey
                .filter(column -> column.type().isTemporal())
                .map(Column::name)
                .or(() -> time.table().columns().stream()
                        .filter(column -> column.type().isTemporal())
                        .findFirst()
                        .map(column -> foreignKey
                                        .map(key -> fact.refer(
                                                        key.name(),
                                                        time.table(),
                                                        time.primaryKey().orElseThrow())
                                                + ".")
                                        .orElse("")
                                + column.name()));
        date.ifPresentOrElse(
                fact::partitionBy,
                () -> notes.add(
                        usage,
                        "table " + time.table().name() + " has no date column, so " + fact.name()
                                + " is not partitioned."));
    }

    /** Totals by month are small, and answer the first query of most reports. */
    private static Optional<String> summaryLevel(String name, ImportedDimension time) {
        return time.tiers()
                .filter(tier -> tier.period().equals(Optional.of("month")))
                .findFirst()
                .map(tier -> name + "." + tier.name());
    }

    private void addMeasure(XmlElement measure, Snowflake facts, MeasureList measures) {
        measure.ignore("datatype");
        String aggregator = Optional.ofNullable(
                        AGGREGATORS.get(measure.get("aggregator").toLowerCase(Locale.ROOT)))
                .orElseThrow(() -> new NotCarried("there is no aggregator " + measure.get("aggregator")));
        Optional<String> value = measure.is("column", "*")
                ? Optional.empty()
                : values.find(measure, "column", "MeasureExpression", facts, Optional.empty());
        if (value.isEmpty() && !aggregator.equals("count")) {
            throw new NotCarried("it has no column");
        }
        Yaml yaml = new Yaml().put(aggregator, value.orElse("*"));
        measures.add(measure.name(), yaml, false, formulas.properties(measure, yaml, false));
    }
}
