package org.lamina.server.flight;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeStampMicroVector;
import org.apache.arrow.vector.VarCharVector;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.expression.Decoder;
import org.lamina.engine.group.StoredResult;
import org.lamina.engine.query.ResultColumn;
import org.lamina.store.file.StoredValues;

/**
 * Copies the engine's columns into a vector of one batch. Stored longs go straight into its buffers: Arrow's setters
 * would check their bounds and their owner for each value.
 */
final class ColumnCopier {
    private static final int DECIMAL_BYTES = 16;
    /** Most text columns have few values, and reading one from its dictionary costs more than copying it. */
    private static final int REMEMBERED_TEXTS = 256;

    private final FieldVector vector;
    private final long[] values = new long[Batches.SLICE_ROWS];
    private final long[] codes = new long[REMEMBERED_TEXTS];
    private final byte[][] texts = new byte[REMEMBERED_TEXTS][];
    private @Nullable Decoder decoder;

    ColumnCopier(FieldVector vector) {
        this.vector = vector;
    }

    /** Puts a slice of the column's rows after the {@code at} rows that the vector has. */
    void copy(ResultColumn column, int from, int count, int at) {
        if (!(column instanceof StoredResult stored) || vector instanceof BitVector) {
            for (int row = 0; row < count; row++) {
                Vectors.set(vector, at + row, column.value(from + row));
            }
            return;
        }
        ByteBuffer validity = view(vector.getValidityBuffer());
        for (int row = 0; row < count; row++) {
            values[row] = stored.identity(from + row);
            int place = (at + row) >> 3;
            validity.put(place, (byte)
                    (validity.get(place) | (values[row] == StoredValues.NULL ? 0 : 1 << ((at + row) & 7))));
        }
        if (vector instanceof VarCharVector target) {
            copyTexts(stored.decoder(), target, count, at);
        } else {
            copyNumbers(count, at);
        }
    }

    private void copyNumbers(int count, int at) {
        ByteBuffer data = view(vector.getDataBuffer());
        switch (vector) {
            case IntVector _, DateDayVector _ -> {
                for (int row = 0; row < count; row++) {
                    data.putInt((at + row) * Integer.BYTES, Math.toIntExact(orZero(values[row])));
                }
            }
            case DecimalVector _ -> {
                for (int row = 0; row < count; row++) {
                    long unscaled = orZero(values[row]);
                    data.putLong((at + row) * DECIMAL_BYTES, unscaled);
                    data.putLong((at + row) * DECIMAL_BYTES + Long.BYTES, unscaled < 0 ? -1 : 0);
                }
            }
            case Float8Vector _ -> {
                for (int row = 0; row < count; row++) {
                    data.putDouble((at + row) * Double.BYTES, StoredValues.toDouble(orZero(values[row])));
                }
            }
            case TimeStampMicroVector _ -> {
                for (int row = 0; row < count; row++) {
                    data.putLong((at + row) * Long.BYTES, Vectors.micros(orZero(values[row])));
                }
            }
            case BigIntVector _ -> {
                for (int row = 0; row < count; row++) {
                    data.putLong((at + row) * Long.BYTES, orZero(values[row]));
                }
            }
            default -> throw new IllegalStateException("No stored value goes into " + vector.getField());
        }
    }

    private void copyTexts(Decoder source, VarCharVector target, int count, int at) {
        if (!source.equals(decoder)) {
            decoder = source;
            Arrays.fill(codes, StoredValues.NULL);
        }
        ByteBuffer offsets = view(target.getOffsetBuffer());
        ByteBuffer data = view(target.getDataBuffer());
        int end = offsets.getInt(at * Integer.BYTES);
        for (int row = 0; row < count; row++) {
            if (values[row] != StoredValues.NULL) {
                byte[] text = text(source, values[row]);
                if (text.length > data.capacity() - end) {
                    target.reallocDataBuffer(2L * (end + (long) text.length));
                    data = view(target.getDataBuffer());
                }
                data.put(end, text);
                end += text.length;
            }
            offsets.putInt((at + row + 1) * Integer.BYTES, end);
        }
        target.setLastSet(at + count - 1);
    }

    private byte[] text(Decoder source, long code) {
        int slot = (int) code & (REMEMBERED_TEXTS - 1);
        if (codes[slot] != code) {
            codes[slot] = code;
            texts[slot] = source.utf8(code);
        }
        return texts[slot];
    }

    private static long orZero(long stored) {
        return stored == StoredValues.NULL ? 0 : stored;
    }

    private static ByteBuffer view(ArrowBuf buffer) {
        return buffer.nioBuffer(0, Math.toIntExact(buffer.capacity())).order(ByteOrder.LITTLE_ENDIAN);
    }
}
