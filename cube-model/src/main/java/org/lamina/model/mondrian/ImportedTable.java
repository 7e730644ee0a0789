package org.lamina.model.mondrian;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.lamina.model.Names;
import org.lamina.model.table.Column;
import org.lamina.model.table.Reference;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;

/** A table of the model that is being written, which grows as dimensions and measures need more of it. */
final class ImportedTable {
    /**
     * Where the rows come from.
     *
     * @param table its name in the database, if all of a table is read
     * @param sql what stands for it in a FROM clause
     */
    record Origin(Optional<String> table, String sql) {}

    private final String name;
    private final Origin origin;
    private final String alias;
    private final SourceDatabase database;
    private final List<Column> columns;
    /** The columns that the database computes for us, by their SQL. */
    private final Map<String, String> computed = new LinkedHashMap<>();

    private final List<Reference> references = new ArrayList<>();
    private final Map<String, SourceDatabase.Spread> spreads = new HashMap<>();
    private final Map<List<String>, String> referenceColumns = new HashMap<>();
    private Optional<String> key = Optional.empty();
    private Optional<String> partition = Optional.empty();

    ImportedTable(String name, Origin origin, String alias, SourceDatabase database, Consumer<String> report) {
        this.name = name;
        this.origin = origin;
        this.alias = alias;
        this.database = database;
        this.columns = new ArrayList<>(database.columns("*", from(), report));
    }

    String name() {
        return name;
    }

    /** What the database's SQL calls it. */
    String alias() {
        return alias;
    }

    List<Column> columns() {
        return columns;
    }

    Optional<Column> findColumn(String columnName) {
        return Names.find(columns, Column::name, columnName);
    }

    Column column(String columnName) {
        return findColumn(columnName)
                .orElseThrow(() -> new NotCarried("table " + name + " has no column " + columnName));
    }

    boolean isUnique(String columnName) {
        return spread(columnName).unique();
    }

    /** Returns the column that leads to the target. One that refers elsewhere already is loaded a second time. */
    String refer(String columnName, ImportedTable target, String targetName) {
        Column own = column(columnName);
        Column unique = target.column(targetName);
        if (!own.type().holdsSameValuesAs(unique.type())) {
            throw new NotCarried(name + "." + own.name() + " is " + own.type() + ", but " + target.name + "."
                    + unique.name() + " is " + unique.type());
        }
        if (!target.isUnique(unique.name())) {
            throw new NotCarried("a join leads to " + target.name + "." + unique.name() + ", which is not unique");
        }
        if (target.key.isEmpty() && !target.spread(unique.name()).hasNulls()) {
            target.key = Optional.of(unique.name());
        }
        return referenceColumns.computeIfAbsent(List.of(own.name(), target.name, unique.name()), _ -> {
            boolean taken =
                    references.stream().anyMatch(reference -> reference.column().equals(own.name()));
            String used =
                    taken ? add(own.name() + "_" + target.name, database.quote(own.name()), own.type()) : own.name();
            references.add(new Reference(used, target.name, unique.name()));
            return used;
        });
    }

    /** Returns the name of a column that the database fills from an expression in its own SQL. */
    String compute(String wantedName, String sql, Consumer<String> report) {
        for (Map.Entry<String, String> known : computed.entrySet()) {
            if (known.getValue().equals(sql)) {
                return known.getKey();
            }
        }
        List<Column> result = database.columns(sql, from(), report);
        if (result.size() != 1) {
            throw new NotCarried("its SQL does not give one value that can be stored");
        }
        return add(wantedName, sql, result.get(0).type());
    }

    boolean isPartitioned() {
        return partition.isPresent();
    }

    void partitionBy(String path) {
        partition = Optional.of(path);
    }

    Table definition() {
        return new Table(name, columns, List.of(), references);
    }

    Yaml yaml(String source, Function<String, ImportedTable> tables) {
        Yaml types = new Yaml();
        columns.forEach(column -> types.put(column.name(), column.type().toString()));
        Yaml targets = new Yaml();
        for (Reference reference : references) {
            boolean toKey = tables.apply(reference.table()).key.equals(Optional.of(reference.targetColumn()));
            targets.put(reference.column(), reference.table() + (toKey ? "" : "." + reference.targetColumn()));
        }
        Yaml from = new Yaml().put("source", source);
        if (origin.table().isPresent() && computed.isEmpty()) {
            from.put("table", origin.table().get());
        } else {
            StringBuilder list = new StringBuilder(database.quote(alias) + ".*");
            computed.forEach((column, sql) ->
                    list.append(", ").append(sql).append(" AS ").append(database.quote(column)));
            from.put("query", "SELECT " + list + " FROM " + from());
        }
        return new Yaml()
                .putIfPresent("key", key)
                .put("columns", types)
                .putUnlessEmpty("references", targets)
                .putIfPresent("partition", partition)
                .put("from", from);
    }

    /** A name that needs no quotes, and is not taken. */
    static String freshName(String wanted, Predicate<String> isTaken) {
        String plain = wanted.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", "_")
                .replaceFirst("^(?=\\p{N})", "_");
        String name = plain;
        for (int number = 2; isTaken.test(name); number++) {
            name = plain + "_" + number;
        }
        return name;
    }

    private String add(String wantedName, String sql, DataType type) {
        String column = freshName(wantedName, candidate -> findColumn(candidate).isPresent());
        columns.add(new Column(column, type));
        computed.put(column, sql);
        return column;
    }

    private SourceDatabase.Spread spread(String columnName) {
        return spreads.computeIfAbsent(column(columnName).name(), column -> database.spread(column, from()));
    }

    private String from() {
        return origin.sql() + " " + database.quote(alias);
    }
}
