package org.lamina.server.flight;

import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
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
    private final int[] ints = new int[Batches.SLICE_ROWS];
    private final long[] codes = new long[REMEMBERED_TEXTS];
    private final byte[][] texts = new byte[REMEMBERED_TEXTS][];
    private byte[] bytes = new byte[0];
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
        stored.read(from, count, values);
        markValid(count, at, hasNull(count));
        if (vector instanceof VarCharVector target) {
            copyTexts(stored.decoder(), target, count, at);
        } else {
            copyNumbers(count, at);
        }
    }

    private boolean hasNull(int count) {
        for (int row = 0; row < count; row++) {
            if (values[row] == StoredValues.NULL) {
                return true;
            }
        }
        return false;
    }

    /** Without NULLs, whole bytes of the bitmap are set at once. */
    private void markValid(int count, int at, boolean hasNull) {
        ByteBuffer validity = view(vector.getValidityBuffer());
        for (int row = 0; row < count; row++) {
            int place = at + row;
            if (!hasNull && place % Byte.SIZE == 0 && row + Byte.SIZE <= count) {
                validity.put(place / Byte.SIZE, (byte) -1);
                row += Byte.SIZE - 1;
            } else if (values[row] != StoredValues.NULL) {
                validity.put(place / Byte.SIZE, (byte) (validity.get(place / Byte.SIZE) | (1 << (place % Byte.SIZE))));
            }
        }
    }

    private void copyNumbers(int count, int at) {
        ByteBuffer data = view(vector.getDataBuffer());
        switch (vector) {
            case IntVector _, DateDayVector _ -> {
                for (int row = 0; row < count; row++) {
                    ints[row] = Math.toIntExact(orZero(values[row]));
                }
                data.asIntBuffer().put(at, ints, 0, count);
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
        IntBuffer offsets = view(target.getOffsetBuffer()).asIntBuffer();
        int start = offsets.get(at);
        int length = 0;
        for (int row = 0; row < count; row++) {
            if (values[row] != StoredValues.NULL) {
                byte[] text = text(source, values[row]);
                bytes = Bytes.ensureCapacity(bytes, Math.addExact(length, text.length), length);
                System.arraycopy(text, 0, bytes, length, text.length);
                length += text.length;
            }
            ints[row] = Math.addExact(start, length);
        }
        offsets.put(at + 1, ints, 0, count);
        while (target.getDataBuffer().capacity() < start + length) {
            target.reallocDataBuffer();
        }
        view(target.getDataBuffer()).put(start, bytes, 0, length);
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
