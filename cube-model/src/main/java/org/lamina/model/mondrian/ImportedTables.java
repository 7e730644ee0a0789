package org.lamina.model.mondrian;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.lamina.model.Names;
import org.lamina.model.table.Tables;

/** The model's tables: one for each distinct table, view or inline table that the schema reads. */
final class ImportedTables {
    private static final String SOURCE = "database";

    private final SourceDatabase database;
    private final Notes notes;
    private final Map<ImportedTable.Origin, ImportedTable> tables = new LinkedHashMap<>();

    ImportedTables(SourceDatabase database, Notes notes) {
        this.database = database;
        this.notes = notes;
    }

    /** What the rest of the schema calls a relation. */
    static String alias(XmlElement relation) {
        return relation.find("alias").orElseGet(relation::name);
    }

    ImportedTable of(XmlElement relation) {
        String alias = alias(relation);
        ImportedTable.Origin origin = switch (relation.tag()) {
            case "View" -> query(database.sql(relation));
            case "InlineTable" -> query(InlineRows.query(relation, database));
            default -> table(relation, alias);
        };
        return tables.computeIfAbsent(origin, _ -> {
            String wanted = origin.table().isPresent() ? relation.name() : alias;
            String name = find(wanted).isEmpty()
                    ? wanted
                    : ImportedTable.freshName(
                            wanted, candidate -> find(candidate).isPresent());
            return new ImportedTable(name, origin, wanted, database, note -> notes.add(relation, note));
        });
    }

    Tables definitions() {
        return new Tables(
                tables.values().stream().map(ImportedTable::definition).toList());
    }

    /** The keys {@code sources} and {@code tables}. */
    Yaml yaml(String url) {
        Yaml all = new Yaml();
        tables.values()
                .forEach(table -> all.put(
                        table.name(), table.yaml(SOURCE, name -> find(name).orElseThrow())));
        return new Yaml()
                .put("sources", new Yaml().put(SOURCE, new Yaml().put("url", url)))
                .put("tables", all);
    }

    private ImportedTable.Origin table(XmlElement table, String alias) {
        table.ignore("Hint", "AggExclude");
        for (XmlElement summary : table.children("AggName", "AggPattern")) {
            notes.add(summary, "aggregate tables are not read. List the levels under the cube's 'aggregates' instead.");
            summary.settle();
        }
        Optional<String> schema = table.find("schema");
        String quoted = schema.map(name -> database.quote(name) + ".").orElse("") + database.quote(table.name());
        if (table.child("SQL").isPresent()) {
            return query("SELECT * FROM " + quoted + " " + database.quote(alias) + " WHERE " + database.sql(table));
        }
        return new ImportedTable.Origin(
                Optional.of(schema.map(name -> name + ".").orElse("") + table.name()), quoted);
    }

    private static ImportedTable.Origin query(String sql) {
        return new ImportedTable.Origin(Optional.empty(), "(" + sql + (sql.contains("--") ? "\n)" : ")"));
    }

    private Optional<ImportedTable> find(String name) {
        return Names.find(tables.values(), ImportedTable::name, name);
    }
}
