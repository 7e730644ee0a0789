package org.lamina.loader.intake;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.lamina.loader.rows.PackedRows;
import org.lamina.loader.rows.ValueRows;
import org.lamina.loader.source.RowSink;
import org.lamina.loader.source.RowSource;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;
import org.roaringbitmap.RoaringBitmap;

/**
 * Rows that were stored under another model or in an archive, as a source for today's columns of the same names. A
 * column that they lack is NULL. Positions count the rows from 1.
 *
 * @param leftOut the positions to pass over
 * @param batchNumber gives a row's batch number from the one that it had
 * @param runs hands each run of rows, in order, to the reader that it is given
 */
public record StoredSource(
        String name,
        List<Column> columns,
        long rows,
        RoaringBitmap leftOut,
        LongUnaryOperator batchNumber,
        Consumer<Consumer<ValueRows>> runs)
        implements RowSource {
    /** Runs wait until there are this many rows, so that every core has some to convert. */
    private static final int ROWS_AT_ONCE = 1 << 18;

    private record Placed(ValueRows rows, long firstPosition) {}

    public static StoredSource of(TableSnapshot table, List<Segment> segments) {
        return new StoredSource(
                table.name(),
                table.table().columns(),
                segments.stream().mapToLong(Segment::rows).sum(),
                new RoaringBitmap(),
                LongUnaryOperator.identity(),
                reader -> segments.forEach(
                        segment -> reader.accept(ValueRows.of(table, PackedRows.of(segment, table.columns())))));
    }

    @Override
    public String locate(long position) {
        return name + ", stored row " + position;
    }

    @Override
    public void read(RowSink sink) {
        Queue<Placed> waiting = new ConcurrentLinkedQueue<>();
        AtomicLong taken = new AtomicLong();
        int cores = Runtime.getRuntime().availableProcessors();
        runs.accept(run -> {
            waiting.add(new Placed(run, taken.getAndAdd(run.count()) + 1));
            if (waiting.size() >= cores && taken.get() - waiting.element().firstPosition() >= ROWS_AT_ONCE) {
                drain(waiting, sink);
            }
        });
        drain(waiting, sink);
    }

    private void drain(Queue<Placed> waiting, RowSink sink) {
        sink.writeInParallel(writer -> {
            for (Placed next = waiting.poll(); next != null; next = waiting.poll()) {
                // Only this package's writers can carry stored values and batch numbers over.
                copy(next, sink.columns(), (BlockWriter) writer);
                sink.advance((double) next.rows().count() / rows);
            }
        });
    }

    private void copy(Placed run, List<Column> wanted, BlockWriter writer) {
        List<String> names = columns.stream().map(Column::name).toList();
        int[] sources =
                wanted.stream().map(Column::name).mapToInt(names::indexOf).toArray();
        ValueRows values = run.rows();
        for (int row = 0; row < values.count(); row++) {
            if (leftOut.contains((int) (run.firstPosition() + row))) {
                continue;
            }
            writer.beginRow(run.firstPosition() + row);
            writer.setBatch(batchNumber.applyAsLong(values.batch(row)));
            for (int column = 0; column < sources.length; column++) {
                int source = sources[column];
                if (source < 0) {
                    writer.setNull(column);
                    continue;
                }
                DataType type = columns.get(source).type();
                if (type.isText()) {
                    writer.set(column, values.text(source, row));
                } else if (type.equals(wanted.get(column).type())) {
                    writer.setStored(column, values.stored(source, row));
                } else {
                    writer.set(column, StoredValues.decode(values.stored(source, row), type));
                }
            }
            writer.endRow();
        }
    }
}
