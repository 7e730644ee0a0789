package org.lamina.operations.export;

import static dev.hardwood.metadata.RepetitionType.OPTIONAL;

import dev.hardwood.Validity;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.ColumnEncoding;
import dev.hardwood.writer.WriterConfig;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/** How one column's type and values look in Parquet. */
record ParquetColumn(int index, StoredColumn column) {
    private static final int INT32_DIGITS = 9;
    private static final int INT64_DIGITS = 18;
    private static final int WIDE_DECIMAL_BYTES = 16;
    private static final VarHandle BIG_ENDIAN_WORD =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    void declare(FileSchema.Builder schema, WriterConfig.Builder config) {
        DataType type = column.type();
        String name = column.name();
        PhysicalType physical = physicalType();
        switch (type.kind()) {
            case BOOLEAN, INTEGER, BIGINT, DOUBLE -> schema.primitive(name, physical, OPTIONAL);
            case DECIMAL ->
                schema.primitive(name, LogicalType.decimal(type.precision(), type.scale()), OPTIONAL, decimal -> {
                    decimal.physicalType(physical);
                    if (physical == PhysicalType.FIXED_LEN_BYTE_ARRAY) {
                        decimal.typeLength(WIDE_DECIMAL_BYTES);
                    }
                });
            case DATE -> schema.primitive(name, LogicalType.date(), OPTIONAL);
            case TIMESTAMP ->
                schema.primitive(name, LogicalType.timestamp(false, LogicalType.TimeUnit.MICROS), OPTIONAL);
            case TEXT -> schema.primitive(name, LogicalType.string(), OPTIONAL);
        }
        // Faster than hashing every number to try a dictionary, and smaller on keys and amounts.
        if (physical == PhysicalType.INT32 || physical == PhysicalType.INT64) {
            config.columnEncoding(name, ColumnEncoding.DELTA_BINARY_PACKED);
        } else if (physical == PhysicalType.FIXED_LEN_BYTE_ARRAY) {
            config.columnEncoding(name, ColumnEncoding.PLAIN);
        }
    }

    /** Converts the block's values at once, and returns what adds them to a batch. Those of NULL rows are ignored. */
    Consumer<ColumnBatch> convert(Block block) {
        long[] stored = block.numbers(index);
        int rows = block.rows();
        Validity nulls = nulls(stored, rows);
        return switch (physicalType()) {
            case BOOLEAN -> {
                boolean[] values = new boolean[rows];
                for (int row = 0; row < rows; row++) {
                    values[row] = stored[row] != 0;
                }
                yield batch -> batch.booleans(index, values, nulls);
            }
            case INT32 -> {
                int[] values = new int[rows];
                for (int row = 0; row < rows; row++) {
                    values[row] = (int) stored[row];
                }
                yield batch -> batch.ints(index, values, nulls);
            }
            case INT64 -> {
                // A timestamp's last bit is the pass through a repeated hour, which a wall clock does not show.
                int shift = column.type().isTemporal() ? 1 : 0;
                long[] values = new long[rows];
                for (int row = 0; row < rows; row++) {
                    values[row] = stored[row] >> shift;
                }
                yield batch -> batch.longs(index, values, nulls);
            }
            case DOUBLE -> {
                double[] values = new double[rows];
                Arrays.setAll(values, row -> StoredValues.toDouble(stored[row]));
                yield batch -> batch.doubles(index, values, nulls);
            }
            case FIXED_LEN_BYTE_ARRAY -> {
                byte[][] values = new byte[rows][];
                Arrays.setAll(values, row -> wideDecimal(stored[row]));
                yield batch -> batch.fixed(index, values, nulls);
            }
            default -> {
                byte[][] values = Arrays.copyOf(block.texts(index), rows);
                yield batch -> batch.bytes(index, values, nulls);
            }
        };
    }

    private PhysicalType physicalType() {
        int precision = column.type().precision();
        return switch (column.type().kind()) {
            case BOOLEAN -> PhysicalType.BOOLEAN;
            case INTEGER, DATE -> PhysicalType.INT32;
            case BIGINT, TIMESTAMP -> PhysicalType.INT64;
            case DECIMAL ->
                precision <= INT32_DIGITS
                        ? PhysicalType.INT32
                        : precision <= INT64_DIGITS ? PhysicalType.INT64 : PhysicalType.FIXED_LEN_BYTE_ARRAY;
            case DOUBLE -> PhysicalType.DOUBLE;
            case TEXT -> PhysicalType.BYTE_ARRAY;
        };
    }

    private static Validity nulls(long[] stored, int rows) {
        int row = 0;
        while (row < rows && stored[row] != StoredValues.NULL) {
            row++;
        }
        if (row == rows) {
            return Validity.NO_NULLS;
        }
        boolean[] isNull = new boolean[rows];
        for (; row < rows; row++) {
            isNull[row] = stored[row] == StoredValues.NULL;
        }
        return Validity.ofNulls(isNull);
    }

    private static byte[] wideDecimal(long unscaled) {
        byte[] bytes = new byte[WIDE_DECIMAL_BYTES];
        BIG_ENDIAN_WORD.set(bytes, 0, unscaled >> 63);
        BIG_ENDIAN_WORD.set(bytes, Long.BYTES, unscaled);
        return bytes;
    }
}
