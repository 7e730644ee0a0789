package org.lamina.model.yaml;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.model.cube.Aggregate;
import org.lamina.model.cube.Bridge;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Measure;
import org.lamina.model.cube.OverTime;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;

/** Reads a cube over one fact table. */
final class CubeReader {
    private static final List<String> MEASURE_KINDS = List.of("sum", "count", "min", "max", "avg", "distinct", "mdx");

    private final Tables tables;
    private final RowExpressions expressions;
    private final DimensionReader dimensionReader;

    CubeReader(Tables tables, RowExpressions expressions, DimensionReader dimensionReader) {
        this.tables = tables;
        this.expressions = expressions;
        this.dimensionReader = dimensionReader;
    }

    Cube read(Setting setting) {
        Section section = setting.section(CalculationReader.cubeKeys("fact", "combines", "aggregates"));
        Table fact = tables.get(section.get("fact").oneOf("table", tables.names()));
        List<Dimension> dimensions = section.named("dimensions").stream()
                .map(dimension -> dimensionReader.read(dimension, fact))
                .toList();
        List<Measure> measures = section.get("measures").named().stream()
                .map(measure -> measure.has("mdx")
                        ? CalculationReader.measure(measure)
                        : stored(measure, setting.name(), fact, dimensions))
                .toList();
        if (measures.isEmpty()) {
            throw section.get("measures").mistake("Cube " + setting.name() + " needs at least one measure.");
        }
        return new Cube(
                setting.name(),
                Presentations.read(section),
                fact.name(),
                dimensions,
                measures,
                CalculationReader.read(section, measures),
                section.items("aggregates").stream()
                        .map(each -> aggregate(each, dimensions))
                        .distinct()
                        .toList());
    }

    private Measure stored(Setting setting, String cube, Table fact, List<Dimension> dimensions) {
        Section section = setting.section(
                Stream.concat(MEASURE_KINDS.stream(), Presentations.with("format", "over_time", "time").stream())
                        .toList());
        Aggregation aggregation = aggregation(section.exactlyOne(MEASURE_KINDS), fact);
        return new Measure.Stored(
                setting.name(),
                cube,
                aggregation,
                overTime(section, aggregation, dimensions),
                section.text("format"),
                Presentations.read(section));
    }

    private static Optional<OverTime> overTime(Section measure, Aggregation aggregation, List<Dimension> dimensions) {
        if (measure.find("over_time").isEmpty()) {
            measure.forbid("a measure without 'over_time'", "time");
            return Optional.empty();
        }
        Setting setting = measure.get("over_time");
        OverTime.Rule rule = measure.choice("over_time", OverTime.Rule.LAST);
        if (rule == OverTime.Rule.AVERAGE && !aggregation.type().isNumeric()) {
            throw setting.mistake("An average over time needs numbers, not " + aggregation.type() + ".");
        }
        List<String> times = dimensions.stream()
                .filter(dimension -> dimension.isTime() && dimension.bridge().isEmpty())
                .map(Dimension::name)
                .toList();
        if (times.isEmpty()) {
            throw setting.mistake(
                    "'over_time' needs a dimension with a calendar, or with levels that have a 'period'.");
        }
        if (times.size() > 1 && measure.find("time").isEmpty()) {
            throw setting.mistake("The cube has several time dimensions. Say which one with 'time': "
                    + String.join(", ", times) + ".");
        }
        return Optional.of(new OverTime(
                rule,
                measure.find("time")
                        .map(time -> time.oneOf("time dimension", times))
                        .orElse(times.get(0))));
    }

    private Aggregation aggregation(Setting setting, Table fact) {
        Aggregator aggregator = setting.name().equals("distinct")
                ? Aggregator.DISTINCT_COUNT
                : Aggregator.valueOf(setting.name().toUpperCase(Locale.ROOT));
        if (aggregator == Aggregator.COUNT && setting.text().equals("*")) {
            return Aggregation.COUNT_ROWS;
        }
        Expression argument = expressions.read(setting, fact);
        return setting.check(() -> new Aggregation(aggregator, argument));
    }

    private static Aggregate aggregate(Setting setting, List<Dimension> dimensions) {
        if (!setting.isList()) {
            throw setting.mistake("Each aggregate is a list of levels, as in - [Date.Month, Product.Category].");
        }
        Map<String, List<Expression>> keysByLevel = keysByLevel(dimensions);
        List<String> levels = setting.items().stream()
                .map(item -> item.oneOf("level", keysByLevel.keySet()))
                .toList();
        return new Aggregate(
                levels.toString(),
                levels.stream()
                        .flatMap(level -> requireNonNull(keysByLevel.get(level)).stream())
                        .distinct()
                        .toList());
    }

    /** A level is Dimension.Hierarchy.Level, or Dimension.Level in the first hierarchy that has one of that name. */
    private static Map<String, List<Expression>> keysByLevel(List<Dimension> dimensions) {
        Map<String, List<Expression>> keysByLevel = new LinkedHashMap<>();
        for (Dimension dimension : dimensions) {
            for (Hierarchy hierarchy : dimension.hierarchies()) {
                List<Expression> keys = new ArrayList<>();
                for (Level level : hierarchy.levels()) {
                    keys.add(dimension.bridge().map(Bridge::factKey).orElseGet(() -> dimension.onFacts(level.key())));
                    keysByLevel.putIfAbsent(dimension.name() + "." + level.name(), List.copyOf(keys));
                    keysByLevel.put(dimension.name() + "." + hierarchy.name() + "." + level.name(), List.copyOf(keys));
                }
            }
        }
        return keysByLevel;
    }
}
