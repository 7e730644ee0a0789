package org.lamina.loader.intake;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.lamina.loader.rows.PackedRows;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.source.RowSink;
import org.lamina.loader.source.RowSource;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** The rows that a table had under the previous model, with their batch numbers, as a source for its new columns. */
public final class StoredSource implements RowSource {
    private final TableSnapshot before;
    private final List<StoredColumn> columns;
    /** For each new column, the index of the old one of that name, or -1. */
    private final int[] oldIndexes;

    public StoredSource(TableSnapshot before, List<StoredColumn> columns) {
        this.before = before;
        this.columns = columns;
        this.oldIndexes = columns.stream()
                .map(StoredColumn::name)
                .mapToInt(before.table().columnNames()::indexOf)
                .toArray();
    }

    @Override
    public String name() {
        return before.name();
    }

    @Override
    public String locate(long position) {
        return "stored row " + position;
    }

    @Override
    public void read(RowSink sink) {
        Queue<Segment> segments = new ConcurrentLinkedQueue<>(before.segments());
        AtomicLong rowsTaken = new AtomicLong();
        sink.writeInParallel(writer -> {
            for (Segment segment = segments.poll(); segment != null; segment = segments.poll()) {
                // Only this package's writers can carry stored values and batch numbers over.
                copy(PackedRows.of(segment, before.columns()), rowsTaken.getAndAdd(segment.rows()), (BlockWriter)
                        writer);
                sink.advance((double) segment.rows() / before.rows());
            }
        });
    }

    private void copy(Rows rows, long rowsBefore, BlockWriter writer) {
        for (int row = 0; row < rows.count(); row++) {
            writer.beginRow(rowsBefore + row + 1);
            writer.setBatch(rows.get(before.columns().size(), row));
            for (int column = 0; column < oldIndexes.length; column++) {
                if (oldIndexes[column] < 0) {
                    writer.setNull(column);
                } else {
                    copy(before.columns().get(oldIndexes[column]), rows.get(oldIndexes[column], row), column, writer);
                }
            }
            writer.endRow();
        }
    }

    private void copy(StoredColumn old, long stored, int column, BlockWriter writer) {
        if (old.type().isText() || !old.type().equals(columns.get(column).type())) {
            writer.set(column, before.decode(old, stored));
        } else {
            writer.setStored(column, old.coded() ? before.dictionary(old).stored((int) stored) : stored);
        }
    }
}
