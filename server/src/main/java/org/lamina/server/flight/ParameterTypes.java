package org.lamina.server.flight;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/**
 * The types that a prepared statement announces. Arrow's JDBC driver forces each value into its parameter's type without
 * a word, so these are the ones that lose the least: it would cut 2.5 to 2 beside an integer column.
 */
final class ParameterTypes {
    /** A double keeps every decimal of this many digits apart. */
    private static final int DOUBLE_DIGITS = 15;

    private ParameterTypes() {}

    /** From the types that the parameters' places suggest. */
    static Schema schema(List<DataType> types) {
        return new Schema(IntStream.range(0, types.size())
                .mapToObj(index -> field("?" + (index + 1), types.get(index)))
                .toList());
    }

    /** Makes the doubles that stand for exact numbers exact again. */
    static List<@Nullable Object> restore(List<@Nullable Object> values, Supplier<List<DataType>> described) {
        if (values.stream().noneMatch(Double.class::isInstance)) {
            return values;
        }
        List<DataType> types = described.get();
        List<@Nullable Object> restored = new ArrayList<>(values);
        for (int index = 0; index < Math.min(values.size(), types.size()); index++) {
            if (values.get(index) instanceof Double real
                    && Double.isFinite(real)
                    && travelsAsDouble(types.get(index))) {
                BigDecimal exact = BigDecimal.valueOf(real).stripTrailingZeros();
                restored.set(
                        index,
                        exact.scale() <= 0 && Math.abs(real) < (double) Long.MAX_VALUE
                                ? (Object) exact.longValueExact()
                                : exact);
            }
        }
        return restored;
    }

    private static Field field(String name, DataType type) {
        if (type.kind() == Kind.TIMESTAMP) {
            // That driver writes milliseconds, whatever the unit.
            return Field.nullable(name, new ArrowType.Timestamp(TimeUnit.MILLISECOND, null));
        }
        boolean isRowCount = type.equals(DataType.decimal(DataType.MAX_PRECISION, 0));
        DataType announced = travelsAsDouble(type) ? DataType.DOUBLE : isRowCount ? DataType.BIGINT : type;
        return ArrowTypes.schema(List.of(new Column(name, announced)))
                .getFields()
                .getFirst();
    }

    private static boolean travelsAsDouble(DataType type) {
        return type.kind() == Kind.INTEGER || (type.kind() == Kind.DECIMAL && type.precision() <= DOUBLE_DIGITS);
    }
}
