package org.lamina.engine.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.expression.Evaluator;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.filter.BlockSelector;
import org.lamina.engine.filter.Filter;
import org.lamina.engine.filter.FilteredSegment;
import org.lamina.engine.filter.Filters;
import org.lamina.engine.group.StoredResult;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.query.ResultColumn;
import org.lamina.engine.query.RowCursor;
import org.lamina.engine.query.RowQuery;
import org.lamina.model.expression.Expression;
import org.lamina.store.segment.Segment;

/** Reads the rows of a {@link RowQuery} a block at a time. A batch's columns stay valid after the next is read, unless in place. */
public final class RowScan implements RowCursor {
    private final RowQuery query;
    private final TableLookups lookups;
    private final List<Filter> filters;
    private final Iterator<Segment> segments;
    private final ArchivedMonths archived;
    private final BlockSelector selector = new BlockSelector();
    /** Those of plain columns, which own their buffers and compute no text. */
    private final Map<Expression, Evaluator> lastingOutputs = new HashMap<>();

    private Optional<FilteredSegment> current = Optional.empty();
    private int nextBlock;
    private List<ResultColumn> columns = List.of();

    public RowScan(RowQuery query, TableLookups lookups) {
        this.query = query;
        this.lookups = lookups;
        this.filters = Filters.of(query.filter(), lookups, newCompiler());
        this.segments = lookups.table().segments().iterator();
        this.archived = new ArchivedMonths(lookups, newCompiler(), filters, _ -> Optional.empty());
    }

    @Override
    public int nextBatch() {
        lastingOutputs.clear();
        return nextBatchInPlace();
    }

    @Override
    public int nextBatchInPlace() {
        archived.requireNoneMissing();
        while (current.isPresent() || segments.hasNext()) {
            lookups.context().cancellation().check();
            if (current.isEmpty()) {
                current = FilteredSegment.of(segments.next(), filters);
                nextBlock = 0;
            } else if (nextBlock == Segment.blocks(current.get().segment().rows())) {
                current = Optional.empty();
            } else {
                Rows rows = selector.select(current.get(), nextBlock++);
                if (rows.count() > 0) {
                    evaluateOutputs(rows);
                    return rows.count();
                }
            }
        }
        return 0;
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    /** With a compiler for each batch, the texts that it computes do not pile up. */
    private void evaluateOutputs(Rows rows) {
        Compiler compiler = newCompiler();
        List<ResultColumn> batch = new ArrayList<>();
        for (Expression output : query.outputs()) {
            long[] values = (output instanceof Expression.ColumnValue
                            ? lastingOutputs.computeIfAbsent(output, compiler::compile)
                            : compiler.compile(output))
                    .evaluate(rows);
            batch.add(new StoredResult(output.type(), values, compiler.decoder(output)));
        }
        columns = batch;
    }

    private Compiler newCompiler() {
        return new Compiler(lookups, new MemoryBudget(lookups.context().memoryLimit()));
    }
}
