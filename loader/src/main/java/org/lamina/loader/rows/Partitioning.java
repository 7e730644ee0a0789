package org.lamina.loader.rows;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.lamina.engine.Engine;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.type.Kind;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * Places a table's rows in time. In a table with no partition, every row's value is NULL.
 *
 * @param unitsPerDay how far the value moves in a day
 */
public record Partitioning(RowValue value, long unitsPerDay) {
    /** Rows with no month come first. */
    public static final Comparator<Optional<YearMonth>> MONTH_ORDER = Comparator.comparing(
            month -> month.map(known -> known.atDay(1).toEpochDay()).orElse(Long.MIN_VALUE));

    public static Partitioning of(Engine engine, Snapshot snapshot, String tableName) {
        TableSnapshot table = snapshot.table(tableName);
        Optional<ColumnPath> path = table.table().partition();
        if (path.isEmpty()) {
            return new Partitioning(RowValue.nullOf(table), 1);
        }
        Kind kind = snapshot.model()
                .tables()
                .value(table.table(), path.get())
                .type()
                .kind();
        return new Partitioning(
                RowValue.of(engine, snapshot, tableName, path.get()),
                kind == Kind.DATE ? 1 : StoredValues.TIMESTAMP_UNITS_PER_DAY);
    }

    /** The stored date of a value that is not NULL. */
    public long day(long stored) {
        return Math.floorDiv(stored, unitsPerDay);
    }

    public Optional<YearMonth> month(long stored) {
        return stored == StoredValues.NULL
                ? Optional.empty()
                : Optional.of(YearMonth.from(LocalDate.ofEpochDay(day(stored))));
    }

    public Set<YearMonth> monthsOf(List<Rows> runs) {
        LongSet days = new LongOpenHashSet();
        for (Rows run : runs) {
            LongStream.of(value.readAll(run))
                    .filter(stored -> stored != StoredValues.NULL)
                    .forEach(stored -> days.add(day(stored)));
        }
        return days.longStream()
                .mapToObj(LocalDate::ofEpochDay)
                .map(YearMonth::from)
                .collect(Collectors.toSet());
    }

    public long firstValueOf(LocalDate day) {
        return day.toEpochDay() * unitsPerDay;
    }

    public long lastValueOf(LocalDate day) {
        return firstValueOf(day) + unitsPerDay - 1;
    }

    public long firstValueOf(Optional<YearMonth> month) {
        return month.map(known -> firstValueOf(known.atDay(1))).orElse(StoredValues.NULL);
    }

    public long lastValueOf(Optional<YearMonth> month) {
        return month.map(known -> lastValueOf(known.atEndOfMonth())).orElse(StoredValues.NULL);
    }

    public boolean areInPlace(List<Segment> segments) {
        return segments.stream().allMatch(this::isInPlace);
    }

    /** Whether every row of a segment belongs in its month. A row's month changes with the row that it refers to. */
    public boolean isInPlace(Segment segment) {
        Frame range = value.range(segment);
        return range.lowest() >= firstValueOf(segment.month()) && range.max() <= lastValueOf(segment.month());
    }
}
