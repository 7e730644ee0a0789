package org.lamina.model.mondrian;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.lamina.model.Naming;
import org.lamina.model.cube.Hierarchy;

/** Carries over a dimension's hierarchies and levels. */
final class DimensionImport {
    private static final Map<String, String> PERIODS = Map.of(
            "TimeYears",
            "year",
            "TimeHalfYears",
            "half_year",
            "TimeHalfYear",
            "half_year",
            "TimeQuarters",
            "quarter",
            "TimeMonths",
            "month",
            "TimeWeeks",
            "week",
            "TimeDays",
            "day");
    private static final Map<String, String> HIDING =
            Map.of("IfBlankName", "blank_name", "IfParentsName", "parent_name");

    private final ImportedTables tables;
    private final ValueImport values;
    private final Notes notes;

    DimensionImport(ImportedTables tables, ValueImport values, Notes notes) {
        this.tables = tables;
        this.values = values;
        this.notes = notes;
    }

    /** A hierarchy that names no table reads the facts, if there are any. */
    ImportedDimension read(XmlElement dimension, Optional<Snowflake> facts) {
        dimension.ignore("highCardinality", "usagePrefix");
        XmlElement first = dimension.child("Hierarchy").orElseThrow(() -> new NotCarried("it has no hierarchy"));
        ImportedTable table = snowflake(first, facts).root().table();
        Optional<String> primaryKey = first.child(Snowflake.RELATIONS)
                .map(_ -> primaryKey(first, table))
                .orElse(Optional.empty());
        Yaml yaml = new Yaml();
        Yaml named = new Yaml();
        Map<String, ImportedDimension.Tree> hierarchies = new LinkedHashMap<>();
        for (XmlElement hierarchy : dimension.children("Hierarchy")) {
            notes.attempt(hierarchy, () -> {
                Snowflake snowflake = reachedFrom(table, primaryKey, hierarchy, snowflake(hierarchy, facts));
                String name = hierarchy
                        .find("name")
                        .filter(own -> !own.equals(dimension.name()))
                        .orElse("");
                if (hierarchies.containsKey(name)) {
                    throw new NotCarried("another hierarchy has its name");
                }
                List<ImportedDimension.Tier> tiers = new ArrayList<>();
                Yaml own = hierarchy(hierarchy, dimension.name(), name, snowflake, tiers);
                if (name.isEmpty()) {
                    yaml.putAll(own);
                } else {
                    named.add(name, own);
                }
                hierarchies.put(
                        name,
                        new ImportedDimension.Tree(
                                tiers,
                                allMember(hierarchy, dimension.name(), name),
                                hierarchy.find("allLevelName").orElse(Hierarchy.AllLabels.USUAL.level())));
            });
        }
        if (hierarchies.isEmpty()) {
            throw new NotCarried("none of its hierarchies is left");
        }
        return new ImportedDimension(
                table,
                primaryKey,
                dimension.is("type", "TimeDimension"),
                hierarchies,
                yaml.putUnlessEmpty("hierarchies", named).present(dimension));
    }

    private Snowflake snowflake(XmlElement hierarchy, Optional<Snowflake> facts) {
        Optional<String> root = hierarchy.find("primaryKeyTable");
        hierarchy.ignore("primaryKey", "uniqueKeyLevelName");
        return hierarchy
                .child(Snowflake.RELATIONS)
                .map(relation -> Snowflake.of(relation, root, tables))
                .or(() -> facts)
                .orElseThrow(() -> new NotCarried("it names no table"));
    }

    /** Unless it is given, facts name the column of the lowest level. */
    private static Optional<String> primaryKey(XmlElement hierarchy, ImportedTable table) {
        return hierarchy
                .find("primaryKey")
                .or(() -> hierarchy.children("Level").stream()
                        .reduce((upper, lower) -> lower)
                        .flatMap(level -> level.find("column"))
                        .filter(column -> table.findColumn(column).isPresent()))
                .map(column -> table.column(column).name());
    }

    /** A dimension has one table, so a hierarchy on another is joined to it by the two primary keys. */
    private Snowflake reachedFrom(
            ImportedTable table, Optional<String> primaryKey, XmlElement hierarchy, Snowflake own) {
        ImportedTable root = own.root().table();
        Optional<String> ownKey = hierarchy.child(Snowflake.RELATIONS).flatMap(_ -> primaryKey(hierarchy, root));
        if (root == table && ownKey.equals(primaryKey)) {
            return own;
        }
        if (primaryKey.isEmpty() || ownKey.isEmpty()) {
            throw new NotCarried(
                    "it reads another table than the dimension's first hierarchy, and cannot be joined to that");
        }
        notes.add(
                hierarchy,
                "it is reached through table " + table.name()
                        + ", so it has only the members that rows there lead to.");
        return own.behind(table.refer(primaryKey.get(), root, ownKey.get()));
    }

    private Yaml hierarchy(
            XmlElement hierarchy,
            String dimension,
            String name,
            Snowflake snowflake,
            List<ImportedDimension.Tier> tiers) {
        List<XmlElement> elements = hierarchy.children("Level");
        if (elements.isEmpty()) {
            throw new NotCarried("it has no levels");
        }
        Yaml levels = new Yaml();
        elements.forEach(level -> levels.add(level.name(), level(level, snowflake, elements.size() == 1, tiers)));
        Yaml yaml = new Yaml();
        hierarchy.ignore("allMemberName", "allLevelName", "allMemberCaption");
        if (hierarchy.is("hasAll", "false")) {
            yaml.put("all", false);
        } else {
            yaml.putIfPresent("all", hierarchy.find("allMemberName"))
                    .putIfPresent("all_level", hierarchy.find("allLevelName"))
                    .putIfPresent("all_caption", hierarchy.find("allMemberCaption"));
        }
        List<String> allPath = allMember(hierarchy, dimension, name).stream().toList();
        yaml.putIfPresent(
                "default",
                hierarchy
                        .find("defaultMember")
                        .map(member -> MdxNames.memberPath(member, name.isEmpty() ? dimension : dimension + "." + name))
                        .filter(path -> !path.equals(allPath)));
        return yaml.put("levels", levels).present(hierarchy);
    }

    private static Optional<String> allMember(XmlElement hierarchy, String dimension, String name) {
        return Optional.of(hierarchy
                        .find("allMemberName")
                        .orElse(Naming.MONDRIAN.allMember(dimension, name.isEmpty() ? dimension : name)))
                .filter(_ -> !hierarchy.is("hasAll", "false"));
    }

    private Object level(
            XmlElement level, Snowflake snowflake, boolean isOnlyLevel, List<ImportedDimension.Tier> tiers) {
        level.ignore("uniqueMembers", "approxRowCount", "type", "internalType", "Closure");
        Optional<String> alias = level.find("table");
        BiFunction<String, String, Optional<String>> value =
                (attribute, child) -> values.find(level, attribute, child, snowflake, alias);
        String key = value.apply("column", "KeyExpression").orElseThrow(() -> new NotCarried(level + " has no column"));
        Optional<String> period = level.find("levelType").map(PERIODS::get);
        if (period.isEmpty()
                && level.find("levelType")
                        .filter(type -> !type.equals("Regular"))
                        .isPresent()) {
            notes.add(level, "levelType " + level.get("levelType") + " is not carried over; it is an ordinary level.");
        }
        Optional<String> parent = value.apply("parentColumn", "ParentExpression");
        if (parent.isPresent() && !isOnlyLevel) {
            throw new NotCarried("its parent-child level is not its only one");
        }
        Yaml properties = new Yaml();
        for (XmlElement property : level.children("Property")) {
            property.ignore("type", "dependsOnLevelValue");
            notes.attempt(
                    property,
                    () -> properties.add(
                            property.name(), ValueImport.column(property.get("column"), snowflake, alias)));
        }
        Yaml yaml = new Yaml()
                .put("key", key)
                .putIfPresent("name", value.apply("nameColumn", "NameExpression"))
                .putIfPresent("caption", value.apply("captionColumn", "CaptionExpression"))
                .putIfPresent("order", value.apply("ordinalColumn", "OrdinalExpression"))
                .putIfPresent("parent", parent)
                .putIfPresent(
                        "no_parent",
                        level.find("nullParentValue")
                                .filter(_ -> parent.isPresent())
                                .map(text -> text.replaceAll("^'|'$", "")))
                .putIfPresent("period", period)
                .putIfPresent("hide_if", level.find("hideMemberIf").map(HIDING::get))
                .putUnlessEmpty("properties", properties)
                .present(level);
        tiers.add(new ImportedDimension.Tier(level.name(), key, period));
        return yaml.keys().size() == 1 ? key : yaml;
    }
}
