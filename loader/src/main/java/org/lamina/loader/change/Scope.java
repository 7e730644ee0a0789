package org.lamina.loader.change;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.lamina.loader.key.RowRef;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadMode.Bound;
import org.lamina.loader.rows.Partitioning;
import org.lamina.loader.rows.RowValue;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.value.Converter;
import org.lamina.loader.value.UnfitValueException;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * The rows that a load replaces: those whose value passes a test.
 *
 * @param min no value that passes is less, but for NULL
 * @param max no value that passes is greater
 */
record Scope(RowValue value, long min, long max, LongPredicate test) {
    static Scope between(RowValue value, long min, long max) {
        return new Scope(value, min, max, stored -> stored >= min && stored <= max);
    }

    static Scope all(TableSnapshot table) {
        return between(RowValue.nullOf(table), StoredValues.NULL, StoredValues.NULL);
    }

    static Scope batches(TableSnapshot table, Set<Long> numbers) {
        LongSet set = new LongOpenHashSet(numbers);
        return new Scope(RowValue.batchOf(table), Collections.min(numbers), Collections.max(numbers), set::contains);
    }

    /** The days that the rows fall on. */
    static Scope daysOf(List<Rows> runs, Partitioning partitioning) {
        LongSet days = new LongOpenHashSet();
        Frame range = Frame.of(new long[0], 0);
        for (Rows run : runs) {
            long[] values = partitioning.value().readAll(run);
            range = range.union(Frame.of(values, values.length));
            for (long stored : values) {
                days.add(partitioning.day(stored));
            }
        }
        long slack = range.hasValues() ? partitioning.unitsPerDay() : 0;
        return new Scope(
                partitioning.value(),
                range.min() - slack,
                range.max() + slack,
                stored -> stored != StoredValues.NULL && days.contains(partitioning.day(stored)));
    }

    static Scope range(TableWork work, LoadMode.ReplaceRange range) {
        DataType type = work.table().column(range.column()).type();
        if (type.isText()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "Rows cannot be replaced by a range of the text column " + range.column() + ".");
        }
        Optional<End> lower =
                range.lower().map(bound -> End.of(bound, type, work.model().timezone()));
        Optional<End> upper =
                range.upper().map(bound -> End.of(bound, type, work.model().timezone()));
        return new Scope(
                work.value(range.column()),
                lower.map(end -> end.stored() - end.slack()).orElse(Long.MIN_VALUE),
                upper.map(end -> end.stored() + end.slack()).orElse(Long.MAX_VALUE),
                stored -> stored == StoredValues.NULL
                        ? range.withNulls()
                        : (lower.isEmpty() || lower.get().admits(stored, 1))
                                && (upper.isEmpty() || upper.get().admits(stored, -1)));
    }

    boolean mayTouch(Segment segment) {
        Frame range = value.range(segment);
        return (range.hasNull() && test.test(StoredValues.NULL)) || (range.min() <= max && range.max() >= min);
    }

    boolean contains(RowRef row) {
        return test.test(value.get(row.rows(), row.row()));
    }

    BitSet inside(Rows rows) {
        long[] values = value.readAll(rows);
        BitSet inside = new BitSet(values.length);
        for (int row = 0; row < values.length; row++) {
            if (test.test(values[row])) {
                inside.set(row);
            }
        }
        return inside;
    }

    BitSet outside(Rows rows) {
        BitSet outside = inside(rows);
        outside.flip(0, rows.count());
        return outside;
    }

    /**
     * One end of a range.
     *
     * @param slack how near a timestamp has to be for its order as an instant to differ from its order on the clock
     */
    private record End(long stored, boolean inclusive, long slack, ZoneId zone) {
        static End of(Bound bound, DataType type, ZoneId zone) {
            boolean instant = type.kind() == Kind.TIMESTAMP
                    && (bound.value() instanceof Instant || bound.value() instanceof OffsetDateTime);
            try {
                long stored = Converter.to(type, zone).of(bound.value());
                return new End(stored, bound.inclusive(), instant ? StoredValues.TIMESTAMP_UNITS_PER_DAY : 0, zone);
            } catch (UnfitValueException e) {
                throw new LaminaException(
                        ErrorCode.BAD_INPUT, "The end of a range, " + bound.value() + ", " + e.getMessage() + ".", e);
            }
        }

        /** Whether the value is on the given side: 1 for above, -1 for below. */
        boolean admits(long value, int side) {
            int order = slack > 0 && Math.abs(value - stored) < slack
                    ? StoredValues.toInstant(value, zone).compareTo(StoredValues.toInstant(stored, zone))
                    : Long.compare(value, stored);
            return order == 0 ? inclusive : Integer.signum(order) == side;
        }
    }
}
