package org.lamina.model.yaml;

import java.math.BigDecimal;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.lamina.model.Names;
import org.lamina.model.Naming;
import org.lamina.model.cube.Calendar;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Presentation;
import org.lamina.model.cube.Property;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;

/** Reads the hierarchies of a dimension over one table. */
final class HierarchyReader {

    private final RowExpressions expressions;
    private final Table table;
    private final Naming naming;
    private final Setting dimension;

    HierarchyReader(RowExpressions expressions, Table table, Naming naming, Setting dimension) {
        this.naming = naming;
        this.dimension = dimension;
        this.expressions = expressions;
        this.table = table;
    }

    /** The hierarchy that is named for the dimension comes first, and attributes last. */
    List<Hierarchy> readAll(Section section) {
        List<Hierarchy> hierarchies = new ArrayList<>();
        if (section.find("calendar").isPresent()) {
            section.forbid("'calendar'", "levels", "all_level", "all_caption");
            hierarchies.addAll(calendars(dimension.name(), section));
        } else {
            section.forbid("a dimension without 'calendar'", "fiscal_year_start", "weeks");
            if (section.find("levels").isPresent()) {
                hierarchies.add(withLevels(dimension.name(), Presentation.PLAIN, section));
            } else {
                section.forbid("a dimension without 'levels' of its own", "all", "all_level", "all_caption", "default");
            }
        }
        for (Setting setting : section.named("hierarchies")) {
            Section own = setting.section(Presentations.with("levels", "all", "all_level", "all_caption", "default"));
            add(hierarchies, setting, withLevels(setting.name(), Presentations.read(own), own));
        }
        for (Setting setting : section.named("attributes")) {
            Level level = level(setting, true);
            add(
                    hierarchies,
                    setting,
                    new Hierarchy(
                            level.name(),
                            level.presentation(),
                            List.of(level),
                            usualAllMember(level.name()),
                            Hierarchy.AllLabels.USUAL,
                            List.of(),
                            Optional.empty()));
        }
        if (hierarchies.isEmpty()) {
            throw dimension.mistake(
                    "Dimension " + dimension.name() + " needs 'levels', 'calendar', 'hierarchies' or 'attributes'.");
        }
        return hierarchies;
    }

    private static void add(List<Hierarchy> hierarchies, Setting setting, Hierarchy hierarchy) {
        if (Names.find(hierarchies, Hierarchy::name, hierarchy.name()).isPresent()) {
            throw setting.mistake("The dimension already has a hierarchy called '" + hierarchy.name() + "'.");
        }
        hierarchies.add(hierarchy);
    }

    private List<Hierarchy> calendars(String name, Section section) {
        Setting setting = section.get("calendar");
        Expression moment = read(setting);
        if (!moment.type().isTemporal()) {
            throw setting.mistake(
                    "A calendar needs a date or timestamp, but '" + setting.text() + "' is " + moment.type() + ".");
        }
        Expression date = Expressions.cast(moment, DataType.DATE);
        List<Hierarchy> hierarchies = new ArrayList<>();
        Calendar standard = new Calendar(date, Calendar.Scheme.STANDARD, Month.JANUARY);
        hierarchies.add(calendar(name, standard, allMember(name, section), section.texts("default")));
        section.find("fiscal_year_start").ifPresent(start -> {
            Calendar fiscal = new Calendar(date, Calendar.Scheme.FISCAL, Month.of(start.wholeNumber(1, 12)));
            add(hierarchies, start, calendar("Fiscal", fiscal, usualAllMember("Fiscal"), List.of()));
        });
        if (section.flag("weeks", false)) {
            Calendar weeks = new Calendar(date, Calendar.Scheme.ISO_WEEKS, Month.JANUARY);
            add(hierarchies, section.get("weeks"), calendar("Weeks", weeks, usualAllMember("Weeks"), List.of()));
        }
        return hierarchies;
    }

    private static Hierarchy calendar(
            String name, Calendar calendar, Optional<String> all, List<String> defaultMember) {
        List<Level> levels = calendar.units().stream().map(Calendar.Unit::level).toList();
        return new Hierarchy(
                name, Presentation.PLAIN, levels, all, Hierarchy.AllLabels.USUAL, defaultMember, Optional.of(calendar));
    }

    private Hierarchy withLevels(String name, Presentation presentation, Section section) {
        List<Setting> settings = section.get("levels").named();
        if (settings.isEmpty()) {
            throw section.get("levels").mistake("'" + name + "' needs at least one level.");
        }
        List<Level> levels = settings.stream()
                .map(setting -> level(setting, settings.size() == 1))
                .toList();
        return new Hierarchy(
                name,
                presentation,
                levels,
                allMember(name, section),
                allLabels(section, levels),
                section.texts("default"),
                Optional.empty());
    }

    private static Hierarchy.AllLabels allLabels(Section section, List<Level> levels) {
        Optional<Setting> level = section.find("all_level");
        if (level.flatMap(given -> Names.find(levels, Level::name, given.text()))
                .isPresent()) {
            throw level.get()
                    .mistake("The hierarchy already has a level called '"
                            + level.get().text() + "'.");
        }
        return new Hierarchy.AllLabels(
                level.map(Setting::text).orElse(Hierarchy.AllLabels.USUAL.level()), section.text("all_caption"));
    }

    private Optional<String> allMember(String hierarchy, Section section) {
        String given = section.text("all").orElse("true");
        return given.equals("true")
                ? usualAllMember(hierarchy)
                : Optional.of(given).filter(name -> !name.equals("false"));
    }

    private Optional<String> usualAllMember(String hierarchy) {
        return Optional.of(naming.allMember(dimension.name(), hierarchy));
    }

    private Level level(Setting setting, boolean isOnlyLevel) {
        if (!setting.isMapping()) {
            Expression key = read(setting);
            return Level.of(setting.name(), key, key, Level.Period.NONE);
        }
        Section section = setting.section(Presentations.with(
                "key",
                "name",
                "caption",
                "order",
                "parent",
                "no_parent",
                "operator",
                "properties",
                "period",
                "hide_if"));
        if (section.find("parent").isEmpty()) {
            section.forbid("a level without 'parent'", "no_parent", "operator");
        }
        Expression key = read(section.get("key"));
        Expression name = section.find("name").map(this::read).orElse(key);
        return new Level(
                setting.name(),
                Presentations.read(section),
                key,
                name,
                section.find("caption").map(this::read).orElse(name),
                section.find("order").map(this::read).orElse(key),
                section.find("parent").map(parent -> parent(parent, section.find("no_parent"), key, isOnlyLevel)),
                section.find("operator").map(this::operator),
                section.named("properties").stream()
                        .map(each -> new Property(each.name(), read(each)))
                        .toList(),
                section.choice("period", Level.Period.NONE),
                section.choice("hide_if", Level.Hide.NEVER));
    }

    private Expression parent(Setting setting, Optional<Setting> noParent, Expression key, boolean isOnlyLevel) {
        if (!isOnlyLevel) {
            throw setting.mistake("A level with a parent has to be the only level of its hierarchy.");
        }
        Expression parent = read(setting);
        if (!parent.type().holdsSameValuesAs(key.type())) {
            throw setting.mistake("The parent is " + parent.type() + ", but the key is " + key.type() + ".");
        }
        if (noParent.isEmpty()) {
            return parent;
        }
        String text = noParent.get().text();
        Expression mark = noParent.get()
                .check(() -> Expressions.literal(parent.type().isNumeric() ? new BigDecimal(text) : text));
        Expression isRoot = noParent.get().check(() -> Expressions.call(Operator.EQUAL, parent, mark));
        return Expressions.call(Operator.CASE, isRoot, new Expression.Literal(null, parent.type()), parent);
    }

    private Expression operator(Setting setting) {
        Expression operator = read(setting);
        if (!operator.type().isText()) {
            throw setting.mistake(
                    "An operator is text (+, - or ~), but '" + setting.text() + "' is " + operator.type() + ".");
        }
        return operator;
    }

    private Expression read(Setting setting) {
        return expressions.read(setting, table);
    }
}
