package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.sql.SqlKind;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Column;
import org.lamina.model.table.Table;
import org.lamina.semantic.Facts;
import org.lamina.sql.catalog.CatalogTable;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;
import org.lamina.store.snapshot.Snapshot;

/** The blocks of what a FROM clause names. */
record Scans(Execution execution) {
    Block of(CatalogTable table) {
        int id = execution.newId();
        if (table.origin() instanceof CatalogTable.Stored stored) {
            List<Term> reads = new ArrayList<>();
            for (Column column : table.columns()) {
                reads.add(new Term.Read(id, new Expression.ColumnValue(ColumnPath.of(column.name()), column.type())));
            }
            return Block.of(new Source.Stored(id, stored.table()), reads);
        }
        List<Term> slots = new ArrayList<>();
        table.columns().forEach(column -> slots.add(new Term.Slot(id, slots.size(), column.name(), column.type())));
        if (table.origin() instanceof CatalogTable.Supplied supplied) {
            Snapshot snapshot = execution.catalog().context().snapshot();
            return Block.of(
                    new Source.Listed(
                            id, table.name(), () -> supplied.table().rows().apply(snapshot)),
                    slots);
        }
        List<Block> facts = execution.catalog().findCube(table.name()).orElseThrow().facts().stream()
                .map(each -> flat(each, table.columns()))
                .toList();
        return facts.size() == 1 ? facts.get(0) : Block.of(new Source.Combined(id, SqlKind.UNION, true, facts), slots);
    }

    /** The role's filter is the first condition, so no other sees, or fails on, a row that it hides. */
    private Block flat(Facts facts, List<Column> columns) {
        int id = execution.newId();
        Function<Expression, Term> term = expression -> Terms.of(expression, input -> new Term.Read(id, input));
        Map<String, Expression> values = new HashMap<>();
        facts.columns().forEach(column -> values.put(column.name(), column.value()));
        List<Term> outputs = new ArrayList<>();
        for (Column column : columns) {
            Expression value = values.get(column.name());
            outputs.add(value == null ? Terms.nothing(column.type()) : Terms.like(term.apply(value), column.type()));
        }
        Table table = execution.catalog().model().tables().get(facts.table());
        return Block.of(new Source.Stored(id, table), outputs)
                .where(Conditions.required(term.apply(facts.filter(List.of()))));
    }
}
