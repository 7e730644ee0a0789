package org.lamina.loader.rows;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.lamina.engine.Engine;
import org.lamina.model.expression.ColumnPath;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** One stored value for each row of a table: a column that is not text, a path through a reference, or the batch number. */
public final class RowValue {
    private final int index;
    /** Empty for the batch number. */
    private final Optional<StoredColumn> column;

    private final LongUnaryOperator decode;

    private RowValue(int index, Optional<StoredColumn> column, LongUnaryOperator decode) {
        this.index = index;
        this.column = column;
        this.decode = decode;
    }

    public static RowValue batchOf(TableSnapshot table) {
        return new RowValue(table.columns().size(), Optional.empty(), LongUnaryOperator.identity());
    }

    /** NULL in every row. */
    public static RowValue nullOf(TableSnapshot table) {
        return new RowValue(table.columns().size(), Optional.empty(), batch -> StoredValues.NULL);
    }

    public static RowValue of(Engine engine, Snapshot snapshot, String tableName, ColumnPath path) {
        TableSnapshot table = snapshot.table(tableName);
        StoredColumn column = table.column(path.first());
        LongUnaryOperator decode = LongUnaryOperator.identity();
        if (!path.isOwnColumn()) {
            long[] byCode = engine.valuesByCode(snapshot, tableName, path);
            decode = code -> byCode[(int) code];
        } else if (column.coded()) {
            Dictionary dictionary = table.dictionary(column);
            decode = code -> dictionary.stored((int) code);
        }
        return new RowValue(table.columns().indexOf(column), Optional.of(column), decode);
    }

    public int columnIndex() {
        return index;
    }

    public long get(Rows rows, int row) {
        return decode.applyAsLong(rows.get(index, row));
    }

    public long[] readAll(Rows rows) {
        return decodeAll(rows.readAll(index));
    }

    /** The range of the values in a segment, mostly without reading them. */
    public Frame range(Segment segment) {
        Frame frame = column.map(segment::frame).orElseGet(segment::batchFrame);
        if (column.isPresent() && !column.get().coded()) {
            return frame;
        }
        long[] samples = column.map(coded -> codes(segment, coded)).orElse(new long[] {frame.min(), frame.max()});
        return Frame.of(decodeAll(samples), samples.length);
    }

    private static long[] codes(Segment segment, StoredColumn column) {
        return segment.presentCodes(column)
                .map(codes -> codes.stream().asLongStream().toArray())
                .orElseGet(() -> segment.column(column).readAll(segment.rows()));
    }

    /** Turns what rows hold at {@link #columnIndex} into values, in place. */
    public long[] decodeAll(long[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = decode.applyAsLong(values[i]);
        }
        return values;
    }
}
