package org.lamina.server.flight;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeStampMicroVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.DenseUnionVector;
import org.apache.arrow.vector.complex.ListVector;
import org.jspecify.annotations.Nullable;
import org.lamina.store.file.StoredValues;

/** Puts single values into Arrow's vectors. */
final class Vectors {
    /** The classes of a union's values, in the order of Flight SQL's one union. */
    private static final List<Class<?>> ALTERNATIVES =
            List.of(String.class, Boolean.class, Long.class, Integer.class, List.class);

    private Vectors() {}

    /** Each place is set once, in order, and is NULL until then. */
    static void set(ValueVector vector, int index, @Nullable Object value) {
        if (value == null) {
            return;
        }
        switch (vector) {
            case VarCharVector texts -> texts.setSafe(index, ((String) value).getBytes(UTF_8));
            case IntVector wholes -> wholes.setSafe(index, Math.toIntExact(((Number) value).longValue()));
            case BaseIntVector wholes -> wholes.setWithPossibleTruncate(index, (Long) value);
            case DecimalVector decimals -> decimals.setSafe(index, (BigDecimal) value);
            case Float8Vector doubles -> doubles.setSafe(index, (Double) value);
            case BitVector truths -> truths.setSafe(index, (Boolean) value ? 1 : 0);
            case DateDayVector dates -> dates.setSafe(index, Math.toIntExact(((LocalDate) value).toEpochDay()));
            case TimeStampMicroVector timestamps ->
                timestamps.setSafe(index, micros(StoredValues.ofTimestamp((LocalDateTime) value)));
            case VarBinaryVector bytes -> bytes.setSafe(index, (byte[]) value);
            case ListVector lists -> setList(lists, index, (List<?>) value);
            case DenseUnionVector union -> setAlternative(union, index, value);
            default -> throw new IllegalStateException("No value goes into " + vector.getField());
        }
    }

    static long micros(long storedTimestamp) {
        return storedTimestamp >> 1;
    }

    private static void setList(ListVector lists, int index, List<?> items) {
        int first = lists.startNewValue(index);
        for (int item = 0; item < items.size(); item++) {
            set(lists.getDataVector(), first + item, items.get(item));
        }
        lists.endValue(index, items.size());
    }

    private static void setAlternative(DenseUnionVector union, int index, Object value) {
        byte type = (byte) Iterables.indexOf(ALTERNATIVES, each -> each.isInstance(value));
        ValueVector values = union.getVectorByType(type);
        int place = values.getValueCount();
        set(values, place, value);
        values.setValueCount(place + 1);
        union.setTypeId(index, type);
        union.setOffset(index, place);
    }
}
