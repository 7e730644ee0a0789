package org.lamina.model.yaml;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Column;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Reference;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;

/** Reads {@code tables:} in three passes, since references need all columns, and partitions all references. */
final class TableReader {
    private final Map<String, Section> sections = new LinkedHashMap<>();
    private final FeedReader feeds;

    TableReader(Setting tables, FeedReader feeds) {
        this.feeds = feeds;
        for (Setting table : tables.named()) {
            sections.put(
                    table.name(),
                    table.section("key", "columns", "references", "partition", "history", "from", "retention"));
        }
        if (sections.isEmpty()) {
            throw tables.mistake("A model needs at least one table.");
        }
    }

    Tables read() {
        Tables plain =
                new Tables(sections.keySet().stream().map(this::withColumns).toList());
        Tables linked = new Tables(
                plain.all().stream().map(table -> withReferences(table, plain)).toList());
        return new Tables(
                linked.all().stream().map(table -> complete(table, linked)).toList());
    }

    private Table withColumns(String name) {
        Section section = section(name);
        List<Column> columns = section.get("columns").named().stream()
                .map(column -> new Column(column.name(), TypeNames.read(column)))
                .toList();
        if (columns.isEmpty()) {
            throw section.get("columns").mistake("Table " + name + " needs at least one column.");
        }
        List<String> names = columns.stream().map(Column::name).toList();
        List<String> key = new ArrayList<>();
        for (Setting part : section.items("key")) {
            if (key.contains(part.oneOf("column", names))) {
                throw part.mistake("The key of table " + name + " lists '" + part.text() + "' twice.");
            }
            key.add(part.text());
        }
        return new Table(name, columns, key, List.of());
    }

    private Table withReferences(Table table, Tables tables) {
        List<Reference> references = section(table.name()).named("references").stream()
                .map(setting -> reference(setting, table, tables))
                .toList();
        return new Table(table.name(), table.columns(), table.key(), references);
    }

    private Table complete(Table table, Tables tables) {
        Section section = section(table.name());
        section.named("history").forEach(setting -> checkHistory(setting, table));
        Optional<ColumnPath> partition = section.find("partition").map(setting -> partition(setting, table, tables));
        Optional<Feed> feed = section.find("from").map(setting -> feeds.read(setting, table));
        boolean monthsCanGo =
                partition.isPresent() && tables.referencedColumns(table).isEmpty();
        return new Table(
                table.name(),
                table.columns(),
                table.key(),
                table.references(),
                partition,
                feed,
                section.find("retention").map(setting -> RetentionReader.read(setting, monthsCanGo, feed)));
    }

    private static Reference reference(Setting setting, Table table, Tables tables) {
        Column column = setting.check(() -> table.column(setting.name()));
        String text = setting.text();
        int dot = tables.find(text).isPresent() ? -1 : text.lastIndexOf('.');
        Table target = setting.check(() -> tables.get(dot < 0 ? text : text.substring(0, dot)));
        if (dot < 0 && target.key().size() != 1) {
            throw setting.mistake("Table " + target.name() + " has no key of one column. Give it one, or name a unique"
                    + " column, as in " + target.name() + "."
                    + target.columnNames().get(0) + ".");
        }
        Column unique = setting.check(() -> target.column(dot < 0 ? target.key().get(0) : text.substring(dot + 1)));
        if (!column.type().holdsSameValuesAs(unique.type())) {
            throw setting.mistake("Column '" + column.name() + "' is " + column.type() + ", but " + target.name() + "."
                    + unique.name() + ", which it refers to, is " + unique.type() + ".");
        }
        return new Reference(column.name(), target.name(), unique.name());
    }

    private static ColumnPath partition(Setting setting, Table table, Tables tables) {
        Expression.ColumnValue value = Paths.column(setting, table, tables);
        if (!value.type().isTemporal()) {
            throw setting.mistake(
                    "A partition is a date or timestamp, but '" + value.path() + "' is " + value.type() + ".");
        }
        return value.path();
    }

    private static void checkHistory(Setting setting, Table table) {
        setting.check(() -> table.column(setting.name()));
        if (!setting.oneOf("kind of history", List.of("overwrite", "versions", "previous"))
                .equals("overwrite")) {
            throw setting.mistake(
                    "History '" + setting.text() + "' is not supported: a changed value overwrites the old one.");
        }
    }

    private Section section(String table) {
        return requireNonNull(sections.get(table));
    }
}
