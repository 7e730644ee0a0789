package org.lamina.server.flight;

import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Reads the values that a client binds. Each keeps its own type, as a constant in its place would. */
final class Parameters {
    private Parameters() {}

    /** The one row of a stream, or no values if it has none. An instant becomes wall-clock time in the given zone. */
    static List<@Nullable Object> read(FlightStream stream, Supplier<ZoneId> zone) {
        List<@Nullable Object> values = new ArrayList<>();
        int rows = 0;
        while (stream.next()) {
            VectorSchemaRoot batch = stream.getRoot();
            rows += batch.getRowCount();
            if (rows > 1) {
                throw Statuses.invalid("Bind one row of parameters at a time.");
            }
            if (batch.getRowCount() == 1) {
                batch.getFieldVectors().forEach(vector -> values.add(first(vector, zone)));
            }
        }
        return values;
    }

    private static @Nullable Object first(FieldVector vector, Supplier<ZoneId> zone) {
        if (vector.getField().getDictionary() != null) {
            throw Statuses.invalid("A parameter cannot be encoded with a dictionary.");
        }
        if (vector.isNull(0)) {
            return null;
        }
        return switch (vector) {
            case UInt8Vector unsigned -> new BigDecimal(unsigned.getObjectNoOverflow(0));
            case BaseIntVector whole -> whole.getValueAsLong(0);
            case Float4Vector single -> Double.valueOf(Float.toString(single.get(0)));
            case DateDayVector date -> LocalDate.ofEpochDay(date.get(0));
            case DateMilliVector date -> date.getObject(0).toLocalDate();
            case TimeStampVector timestamp ->
                wallClock(
                        timestamp.get(0),
                        (ArrowType.Timestamp) vector.getField().getType(),
                        zone);
            case Float8Vector _, DecimalVector _, Decimal256Vector _, BitVector _ -> vector.getObject(0);
            case VarCharVector _, LargeVarCharVector _, ViewVarCharVector _ -> String.valueOf(vector.getObject(0));
            default ->
                throw Statuses.invalid(
                        "A parameter cannot have the type " + vector.getField().getType() + ".");
        };
    }

    private static LocalDateTime wallClock(long count, ArrowType.Timestamp type, Supplier<ZoneId> zone) {
        ChronoUnit unit = switch (type.getUnit()) {
            case SECOND -> ChronoUnit.SECONDS;
            case MILLISECOND -> ChronoUnit.MILLIS;
            case MICROSECOND -> ChronoUnit.MICROS;
            case NANOSECOND -> ChronoUnit.NANOS;
        };
        try {
            return LocalDateTime.ofInstant(
                    Instant.EPOCH.plus(count, unit),
                    Strings.isNullOrEmpty(type.getTimezone()) ? ZoneOffset.UTC : zone.get());
        } catch (DateTimeException | ArithmeticException e) {
            throw Statuses.invalid("A timestamp parameter is out of range.");
        }
    }
}
