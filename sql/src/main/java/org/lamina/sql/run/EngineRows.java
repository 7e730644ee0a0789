package org.lamina.sql.run;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.ResultColumn;
import org.lamina.engine.query.RowCursor;
import org.lamina.sql.block.Block;
import org.lamina.sql.term.Term;

/** Rows as the engine gave them. Choosing columns or the first rows leaves them in its batches. */
final class EngineRows implements Cursor, RowCursor {
    private final IntSupplier advance;
    private final Supplier<List<ResultColumn>> source;
    private final Cancellation cancellation;
    private List<ResultColumn> columns = List.of();
    private int count;
    private int next;

    private EngineRows(IntSupplier advance, Supplier<List<ResultColumn>> source, Cancellation cancellation) {
        this.advance = advance;
        this.source = source;
        this.cancellation = cancellation;
    }

    static EngineRows of(RowCursor scan, Cancellation cancellation) {
        return new EngineRows(scan::nextBatchInPlace, scan::columns, cancellation);
    }

    static EngineRows of(CubeResult groups, Cancellation cancellation) {
        AtomicInteger unread = new AtomicInteger(groups.rowCount());
        return new EngineRows(
                () -> unread.getAndSet(0), () -> Block.concat(groups.keys(), groups.measures()), cancellation);
    }

    @Override
    public int nextBatch() {
        count = advance.getAsInt();
        columns = source.get();
        next = 0;
        return count;
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        if (next == count && nextBatch() == 0) {
            return null;
        }
        cancellation.check();
        @Nullable Object[] row = new Object[columns.size()];
        for (int column = 0; column < row.length; column++) {
            row[column] = columns.get(column).value(next);
        }
        next++;
        return row;
    }

    @Override
    public Optional<RowCursor> batches() {
        return Optional.of(this);
    }

    @Override
    public Cursor select(List<Term> terms, List<Term> layout) {
        List<Integer> positions = terms.stream().map(layout::indexOf).toList();
        if (positions.contains(-1)) {
            return Cursor.super.select(terms, layout);
        }
        return new EngineRows(
                this::nextBatch,
                () -> count == 0
                        ? List.of()
                        : positions.stream().map(columns::get).toList(),
                cancellation);
    }

    @Override
    public Cursor cut(long offset, long fetch) {
        if (offset > 0) {
            return Cursor.super.cut(offset, fetch);
        }
        long[] wanted = {fetch};
        IntSupplier first = () -> {
            int taken = wanted[0] == 0 ? 0 : (int) Math.min(wanted[0], nextBatch());
            wanted[0] -= taken;
            return taken;
        };
        return new EngineRows(first, this::columns, cancellation);
    }
}
