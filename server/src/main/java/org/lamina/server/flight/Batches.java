package org.lamina.server.flight;

import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.RowCursor;

/** Fills one set of vectors again and again with a result's next rows. */
final class Batches {
    /** Rows are added so many at a time, and then the batch is measured. */
    static final int SLICE_ROWS = 512;

    private static final int MOST_ROWS = 16_384;
    /** Well within the 4 MB that gRPC's clients accept unless told otherwise. */
    private static final int ENOUGH_BYTES = 1 << 20;

    private final VectorSchemaRoot root;
    private final Dataset.Source source;
    private final Optional<RowCursor> columns;
    private final List<ColumnCopier> copiers;
    private int engineRows;
    private int engineRow;
    private boolean ended;

    Batches(Dataset.Source source, VectorSchemaRoot root) {
        this.root = root;
        this.source = source;
        this.columns = source.batches();
        this.copiers = root.getFieldVectors().stream().map(ColumnCopier::new).toList();
    }

    /** Returns false if no row was left. */
    boolean fill() {
        if (ended) {
            return false;
        }
        root.getFieldVectors().forEach(ValueVector::reset);
        int rows = 0;
        while (!ended && rows < MOST_ROWS && bytes(rows) < ENOUGH_BYTES) {
            int added = columns.isPresent() ? addColumns(columns.get(), rows) : addRows(rows);
            ended = added == 0;
            rows += added;
        }
        root.setRowCount(rows);
        return rows > 0;
    }

    private int addColumns(RowCursor cursor, int at) {
        if (engineRow == engineRows) {
            engineRows = cursor.nextBatch();
            engineRow = 0;
        }
        int count = Math.min(SLICE_ROWS, engineRows - engineRow);
        for (int column = 0; count > 0 && column < copiers.size(); column++) {
            makeRoom(root.getVector(column), at + count);
            copiers.get(column).copy(cursor.columns().get(column), engineRow, count, at);
        }
        engineRow += count;
        return count;
    }

    private int addRows(int at) {
        int count = 0;
        for (long characters = 0; count < SLICE_ROWS && characters < ENOUGH_BYTES; count++) {
            List<@Nullable Object> row = source.next();
            if (row == null) {
                break;
            }
            for (int column = 0; column < row.size(); column++) {
                Vectors.set(root.getVector(column), at + count, row.get(column));
                characters += row.get(column) instanceof String text ? text.length() : 0;
            }
        }
        return count;
    }

    private static void makeRoom(FieldVector vector, int rows) {
        while (vector.getValueCapacity() < rows) {
            if (vector instanceof VarCharVector texts) {
                texts.reallocValidityAndOffsetBuffers();
            } else {
                vector.reAlloc();
            }
        }
    }

    private long bytes(int rows) {
        long bytes = 0;
        for (FieldVector vector : root.getFieldVectors()) {
            if (vector instanceof BaseVariableWidthVector texts) {
                bytes += texts.getBufferSizeFor(texts.getLastSet() + 1);
            } else if (vector instanceof BaseFixedWidthVector numbers) {
                bytes += numbers.getBufferSizeFor(rows);
            }
        }
        return bytes;
    }
}
