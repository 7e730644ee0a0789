package org.lamina.model.yaml;

import java.util.List;
import java.util.Optional;
import org.lamina.model.Names;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Column;
import org.lamina.model.table.Reference;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;

/** Resolves column paths such as {@code product_id.brand}. As in SQL, letter case does not matter. */
final class Paths {
    private Paths() {}

    static Expression.ColumnValue column(Setting setting, Table table, Tables tables) {
        String text = setting.text();
        return find(text, table, tables)
                .orElseGet(() -> setting.check(() -> tables.value(table, ColumnPath.of(text.split("\\.", -1)))));
    }

    /** A path of which every step is a reference. */
    static List<String> references(Setting setting, Table table, Tables tables) {
        List<String> names = column(setting, table, tables).path().names();
        setting.check(() -> tables.follow(table, names));
        return names;
    }

    /** A column's own name may have dots, so the whole text is tried first. */
    static Optional<Expression.ColumnValue> find(String text, Table table, Tables tables) {
        Optional<Column> own = Names.find(table.columns(), Column::name, text);
        if (own.isPresent()) {
            return Optional.of(tables.value(table, ColumnPath.of(own.get().name())));
        }
        for (Reference reference : table.references()) {
            String prefix = reference.column() + ".";
            if (text.regionMatches(true, 0, prefix, 0, prefix.length())) {
                return find(text.substring(prefix.length()), tables.get(reference.table()), tables)
                        .map(rest -> new Expression.ColumnValue(
                                rest.path().through(List.of(reference.column())), rest.type()));
            }
        }
        return Optional.empty();
    }
}
