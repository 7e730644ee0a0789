package org.lamina.model.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression.ColumnValue;

/** A model's tables, and the paths between them. */
public record Tables(List<Table> all) {
    public Tables {
        all = List.copyOf(all);
    }

    public Optional<Table> find(String name) {
        return all.stream().filter(table -> table.name().equals(name)).findFirst();
    }

    public Table get(String name) {
        return find(name)
                .orElseThrow(() -> new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        "The model has no table '" + name + "'." + Suggestions.didYouMean(name, names())));
    }

    public List<String> names() {
        return all.stream().map(Table::name).toList();
    }

    /** The table that a chain of reference columns leads to. */
    public Table follow(Table from, List<String> references) {
        Table table = from;
        for (String name : references) {
            Optional<Reference> reference = table.reference(table.column(name).name());
            if (reference.isEmpty()) {
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        "Column '" + name + "' of table " + table.name() + " is not a reference."
                                + Suggestions.didYouMean(
                                        name,
                                        table.references().stream()
                                                .map(Reference::column)
                                                .toList()));
            }
            table = get(reference.get().table());
        }
        return table;
    }

    /** The expression that reads a path. */
    public ColumnValue value(Table from, ColumnPath path) {
        Table owner = follow(from, path.names().subList(0, path.names().size() - 1));
        return new ColumnValue(path, owner.column(path.last()).type());
    }

    /** The named tables, and those from which a chain of references leads to one of them. */
    public Set<String> reaching(Collection<String> targets) {
        Set<String> reaching = new LinkedHashSet<>(targets);
        for (boolean grown = true; grown; ) {
            grown = false;
            for (Table table : all) {
                if (table.references().stream().anyMatch(reference -> reaching.contains(reference.table()))) {
                    grown |= reaching.add(table.name());
                }
            }
        }
        return reaching;
    }

    /** The columns of a table that references point at, and that therefore have to be unique. */
    public List<String> referencedColumns(Table target) {
        return all.stream()
                .flatMap(table -> table.references().stream())
                .filter(reference -> reference.table().equals(target.name()))
                .map(Reference::targetColumn)
                .distinct()
                .toList();
    }

    /** Each after the tables that it refers to. */
    public List<Table> inLoadOrder() {
        List<Table> ordered = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        all.forEach(table -> addAfterTargets(table, seen, ordered));
        return ordered;
    }

    private void addAfterTargets(Table table, Set<String> seen, List<Table> ordered) {
        if (seen.add(table.name())) {
            table.references().forEach(reference -> addAfterTargets(get(reference.table()), seen, ordered));
            ordered.add(table);
        }
    }
}
