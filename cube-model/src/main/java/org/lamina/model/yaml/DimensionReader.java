package org.lamina.model.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.lamina.model.cube.Calendar;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Level;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.model.type.DataType;

/** Reads one dimension of a cube. */
final class DimensionReader {
    private final Tables tables;
    private final RowExpressions expressions;

    DimensionReader(Tables tables, RowExpressions expressions) {
        this.tables = tables;
        this.expressions = expressions;
    }

    Dimension read(Setting setting, Table fact) {
        if (setting.name().equalsIgnoreCase("Measures")) {
            throw setting.mistake("The name 'Measures' is kept for the dimension of the measures.");
        }
        Section section = setting.section("via", "calendar", "levels");
        List<String> via = section.find("via").map(path -> Paths.references(path, fact, tables)).orElse(List.of());
        Table table = tables.follow(fact, via);
        Setting shape = section.exactlyOne(List.of("levels", "calendar"));
        if (shape.name().equals("calendar")) {
            return calendar(setting.name(), via, shape, table);
        }
        List<Level> levels = shape.named().stream().map(level -> level(level, table)).toList();
        if (levels.isEmpty()) {
            throw shape.mistake("Dimension " + setting.name() + " needs at least one level.");
        }
        return new Dimension(setting.name(), via, Optional.empty(), List.of(new Hierarchy(setting.name(), levels)));
    }

    private Dimension calendar(String name, List<String> via, Setting setting, Table table) {
        Expression moment = expressions.read(setting, table);
        if (!moment.type().isTemporal()) {
            throw setting.mistake(
                    "A calendar needs a date or timestamp, but '" + setting.text() + "' is " + moment.type() + ".");
        }
        List<String> path = new ArrayList<>(via);
        if (moment instanceof Expression.ColumnValue column) {
            List<String> names = column.path().names();
            path.addAll(names.subList(0, names.size() - 1));
            moment = new Expression.ColumnValue(ColumnPath.of(column.path().last()), column.type());
        }
        Expression date = Expressions.cast(moment, DataType.DATE);
        return new Dimension(name, path, Optional.of(date), List.of(new Hierarchy(name, Calendar.levels(date))));
    }

    private Level level(Setting setting, Table table) {
        if (!setting.isMapping()) {
            Expression key = expressions.read(setting, table);
            return new Level(setting.name(), key, key, Level.Period.NONE);
        }
        Section section = setting.section("key", "name");
        Expression key = expressions.read(section.get("key"), table);
        Expression name = section.find("name").map(text -> expressions.read(text, table)).orElse(key);
        return new Level(setting.name(), key, name, Level.Period.NONE);
    }
}
