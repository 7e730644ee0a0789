package org.lamina.model.yaml;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.lamina.model.cube.Aggregate;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Measure;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;

/** Reads one cube. */
final class CubeReader {
    private static final List<String> MEASURE_KINDS = List.of("sum", "count", "min", "max", "avg", "distinct", "mdx");

    private final Tables tables;
    private final RowExpressions expressions;

    CubeReader(Tables tables, RowExpressions expressions) {
        this.tables = tables;
        this.expressions = expressions;
    }

    Cube read(Setting setting) {
        Section section = setting.section("fact", "dimensions", "measures", "aggregates");
        Table fact = tables.get(section.get("fact").oneOf("table", tables.names()));
        DimensionReader dimensionReader = new DimensionReader(tables, expressions);
        List<Dimension> dimensions = section.named("dimensions").stream()
                .map(dimension -> dimensionReader.read(dimension, fact))
                .toList();
        List<Measure> measures = section.get("measures").named().stream().map(each -> measure(each, fact)).toList();
        if (measures.isEmpty()) {
            throw section.get("measures").mistake("Cube " + setting.name() + " needs at least one measure.");
        }
        List<Aggregate> aggregates =
                section.items("aggregates").stream().map(each -> aggregate(each, dimensions)).distinct().toList();
        return new Cube(setting.name(), fact.name(), dimensions, measures, aggregates);
    }

    private Measure measure(Setting setting, Table fact) {
        Section section = setting.section(Stream.concat(MEASURE_KINDS.stream(), Stream.of("format")).toList());
        Setting kind = section.exactlyOne(MEASURE_KINDS);
        return kind.name().equals("mdx")
                ? new Measure.Calculated(setting.name(), kind.text(), section.text("format"))
                : new Measure.Stored(setting.name(), aggregation(kind, fact), section.text("format"));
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
        Map<String, List<Expression>> keysByLevel = new LinkedHashMap<>();
        for (Dimension dimension : dimensions) {
            List<Expression> keys = new ArrayList<>();
            for (Level level : dimension.hierarchies().get(0).levels()) {
                keys.add(level.key().through(dimension.via()));
                keysByLevel.put(dimension.name() + "." + level.name(), List.copyOf(keys));
            }
        }
        List<String> levels = setting.items().stream().map(item -> item.oneOf("level", keysByLevel.keySet())).toList();
        return new Aggregate(
                levels.toString(),
                levels.stream().flatMap(level -> requireNonNull(keysByLevel.get(level)).stream()).distinct().toList());
    }
}
