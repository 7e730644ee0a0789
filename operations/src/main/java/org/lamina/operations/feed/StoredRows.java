package org.lamina.operations.feed;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.lamina.engine.query.Cancellation;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.file.NumberColumn;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** Reads some columns of a table's segments, giving each value as {@link ValueCoder} does. */
final class StoredRows {
    private final List<StoredColumn> columns;
    private final List<LongUnaryOperator> decoders;
    private final Cancellation cancellation;

    StoredRows(TableSnapshot table, List<String> names, Cancellation cancellation) {
        this.columns = names.stream().map(table::column).toList();
        this.decoders = columns.stream().map(column -> decoder(table, column)).toList();
        this.cancellation = cancellation;
    }

    /** The array holds the columns and then the batch number, and is used again. */
    void forEach(Segment segment, Consumer<long[]> visitor) {
        cancellation.check();
        NumberColumn[] stored = columns.stream().map(segment::column).toArray(NumberColumn[]::new);
        NumberColumn batches = segment.batches();
        long[] values = new long[stored.length + 1];
        for (int row = 0; row < segment.rows(); row++) {
            for (int column = 0; column < stored.length; column++) {
                values[column] = decoders.get(column).applyAsLong(stored[column].get(row));
            }
            values[stored.length] = batches.get(row);
            visitor.accept(values);
        }
    }

    private static LongUnaryOperator decoder(TableSnapshot table, StoredColumn column) {
        if (!column.coded()) {
            return LongUnaryOperator.identity();
        }
        Dictionary dictionary = table.dictionary(column);
        if (!column.type().isText()) {
            return code -> dictionary.stored((int) code);
        }
        long[] hashes = new long[dictionary.size() + 1];
        return code -> {
            if (hashes[(int) code] == 0) {
                hashes[(int) code] = code == column.storedNull()
                        ? StoredValues.NULL
                        : ValueCoder.ofText(dictionary.utf8((int) code));
            }
            return hashes[(int) code];
        };
    }
}
