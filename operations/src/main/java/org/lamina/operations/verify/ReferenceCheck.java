package org.lamina.operations.verify;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.lamina.engine.Engine;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.table.Reference;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.operations.run.Words;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** Checks that a table's codes have values and that what others refer to is unique, and counts unmatched references. */
final class ReferenceCheck {
    private final Table table;
    private final QueryContext context;
    private final Engine engine;
    private final Findings findings;
    private final Tables tables;

    ReferenceCheck(Table table, QueryContext context, Engine engine, Findings findings) {
        this.table = table;
        this.context = context.withAggregates(false);
        this.engine = engine;
        this.findings = findings;
        this.tables = context.snapshot().model().tables();
    }

    /** Returns whether the table's codes all have values, without which nothing else can be checked. */
    boolean run() {
        TableSnapshot stored = context.snapshot().table(table.name());
        List<StoredColumn> broken = stored.columns().stream()
                .filter(column -> column.coded() && hasUnknownCodes(stored, column))
                .toList();
        broken.forEach(column ->
                findings.add(table.name() + ": column " + column.name() + " holds codes that its dictionary lacks."));
        if (broken.isEmpty()) {
            tables.referencedColumns(table).forEach(this::checkUnique);
            table.references().forEach(this::countUnmatched);
        }
        return broken.isEmpty();
    }

    private static boolean hasUnknownCodes(TableSnapshot stored, StoredColumn column) {
        int greatest = stored.dictionary(column).size();
        return stored.segments().stream()
                .anyMatch(segment -> segment.frame(column).max() > greatest);
    }

    private void checkUnique(String column) {
        Expression value = tables.value(table, ColumnPath.of(column));
        long extra =
                surplus(new Aggregation(Aggregator.COUNT, value), new Aggregation(Aggregator.DISTINCT_COUNT, value));
        if (extra > 0) {
            findings.add(table.name() + ": " + column + " has to be unique, but has " + Words.count(extra, "duplicate")
                    + ".");
        }
    }

    private void countUnmatched(Reference reference) {
        long unmatched = surplus(
                new Aggregation(Aggregator.COUNT, tables.value(table, ColumnPath.of(reference.column()))),
                new Aggregation(
                        Aggregator.COUNT,
                        tables.value(table, ColumnPath.of(reference.column(), reference.targetColumn()))));
        if (unmatched > 0) {
            findings.remark(table.name() + ": in " + Words.count(unmatched, "row") + ", " + reference.column()
                    + " matches no row of " + reference.table() + ". Such rows still count in totals.");
        }
    }

    /** How much greater one count is than another. */
    private long surplus(Aggregation all, Aggregation some) {
        CubeResult result =
                engine.aggregate(new CubeQuery(table.name(), Expressions.TRUE, List.of(), List.of(all, some)), context);
        return (Long) requireNonNull(result.measures().get(0).value(0))
                - (Long) requireNonNull(result.measures().get(1).value(0));
    }
}
