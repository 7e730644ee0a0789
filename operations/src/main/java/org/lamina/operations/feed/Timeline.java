package org.lamina.operations.feed;

import com.google.common.math.LongMath;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.time.Clock;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.ResultColumn;
import org.lamina.engine.query.RowCursor;
import org.lamina.engine.query.RowQuery;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.loader.jdbc.Selection;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadMode.Bound;
import org.lamina.loader.rows.RowValue;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.table.Reference;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.Words;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;

/**
 * Sorts a table's rows into periods, the units in which it is compared with its source and read again. A period is a day
 * of the partition or, where there is none, a day or a thousand numbers of the watermark.
 */
final class Timeline {
    /** The period of the rows that have no such value, and of all rows in a table with neither. It sorts first. */
    static final long NONE = StoredValues.NULL;

    private static final long NUMBERS_PER_PERIOD = 1000;

    private final Table table;
    private final Optional<ColumnPath> path;
    private final DataType type;
    private final long unitsPerPeriod;
    private final ZoneId zone;
    private final RowValue moments;
    private final Map<YearMonth, ArchivedMonth> archived;
    /** For a path through a reference. */
    private final @Nullable Long2LongMap momentByKey;

    Timeline(Table table, Snapshot snapshot, Services services) {
        Engine engine = services.engine();
        this.table = table;
        this.archived = services.archivedMonths(table.name());
        this.path =
                table.partition().or(() -> Watermarks.of(table).map(watermark -> ColumnPath.of(watermark.column())));
        this.type = path.map(
                        found -> snapshot.model().tables().value(table, found).type())
                .orElse(DataType.DATE);
        this.unitsPerPeriod = switch (type.kind()) {
            case DATE -> 1;
            case TIMESTAMP -> StoredValues.TIMESTAMP_UNITS_PER_DAY;
            default -> NUMBERS_PER_PERIOD;
        };
        this.zone = snapshot.model().timezone();
        this.moments = path.map(found -> RowValue.of(engine, snapshot, table.name(), found))
                .orElseGet(() -> RowValue.nullOf(snapshot.table(table.name())));
        this.momentByKey = path.filter(found -> !found.isOwnColumn())
                .map(found -> lookUp(table, found, snapshot, engine))
                .orElse(null);
    }

    /** The table's own column that decides a row's period. */
    Optional<String> column() {
        return path.map(ColumnPath::first);
    }

    /** Whether a row's period comes from another table. */
    boolean isIndirect() {
        return momentByKey != null;
    }

    /** The stored date, timestamp or number that a coded value of {@link #column} stands for. */
    long moment(long value) {
        return momentByKey == null ? value : momentByKey.getOrDefault(value, NONE);
    }

    long period(long moment) {
        return moment == NONE ? NONE : Math.floorDiv(moment, unitsPerPeriod);
    }

    /** No row of the segment is in a later one. */
    long lastPeriod(Segment segment) {
        Frame range = moments.range(segment);
        return range.hasValues() ? period(range.max()) : NONE;
    }

    /** The periods after this one have not begun. */
    long present(Clock clock) {
        return type.isTemporal() ? LocalDate.now(clock.withZone(zone)).toEpochDay() : Long.MAX_VALUE;
    }

    /** Takes in the rows of the periods from the first to the last. */
    Selection selection(long first, long last) {
        if (path.isEmpty()) {
            return Selection.ALL;
        }
        String column = path.get().first();
        if (momentByKey == null) {
            return last == NONE
                    ? Selection.nullsOf(column)
                    : Selection.range(column, start(first), end(last), first == NONE);
        }
        LongSummaryStatistics keys = momentByKey.long2LongEntrySet().stream()
                .filter(entry -> period(entry.getLongValue()) >= first && period(entry.getLongValue()) <= last)
                .mapToLong(Long2LongMap.Entry::getLongKey)
                .summaryStatistics();
        if (first == NONE || keys.getCount() == 0 || table.column(column).type().isText()) {
            return Selection.ALL;
        }
        // Two, since stored timestamps step by two.
        return Selection.range(
                column, coder().bound(keys.getMin()), coder().bound(LongMath.saturatedAdd(keys.getMax(), 2)), false);
    }

    /** Replaces the periods from the first to the last. {@link #NONE} comes alone. */
    LoadMode replacing(long first, long last) {
        if (path.isEmpty()) {
            return LoadMode.Plain.REPLACE;
        }
        if (table.partition().isPresent()) {
            return first == NONE
                    ? new LoadMode.ReplaceMonth(Optional.empty())
                    : new LoadMode.ReplaceDays(LocalDate.ofEpochDay(first), LocalDate.ofEpochDay(last));
        }
        Optional<Bound> emptyRange = start(0).map(zero -> new Bound(zero, false));
        return first == NONE
                ? new LoadMode.ReplaceRange(path.get().first(), emptyRange, emptyRange, true)
                : new LoadMode.ReplaceRange(
                        path.get().first(),
                        start(first).map(value -> new Bound(value, true)),
                        end(last).map(value -> new Bound(value, false)),
                        false);
    }

    /** The period's month; empty if it is not a day. */
    Optional<YearMonth> month(long period) {
        return period == NONE || !type.isTemporal()
                ? Optional.empty()
                : Optional.of(YearMonth.from(LocalDate.ofEpochDay(period)));
    }

    /** The months that have left the store, which are not compared with the source. */
    Collection<ArchivedMonth> archivedMonths() {
        return archived.values();
    }

    Optional<ArchivedMonth> archivedMonth(long period) {
        return archived.isEmpty() ? Optional.empty() : month(period).map(archived::get);
    }

    /** Names the rows of some periods, to follow "the rows". */
    String describe(SortedSet<Long> periods) {
        if (path.isEmpty()) {
            return "of the whole table";
        }
        List<String> parts = new ArrayList<>();
        SortedSet<Long> known = new TreeSet<>(periods);
        known.remove(NONE);
        if (!known.isEmpty()) {
            parts.add(
                    type.isTemporal()
                            ? "of " + Words.days(known)
                            : "with " + path.get() + " from "
                                    + start(known.first()).map(Values::toText).orElse("the first") + " up to "
                                    + end(known.last()).map(Values::toText).orElse("the last"));
        }
        if (periods.contains(NONE)) {
            parts.add("with no " + path.get());
        }
        return String.join(" and those ", parts);
    }

    private Optional<Object> start(long period) {
        return coder().bound(LongMath.saturatedMultiply(period, unitsPerPeriod));
    }

    private Optional<Object> end(long period) {
        return start(LongMath.saturatedAdd(period, 1));
    }

    private ValueCoder coder() {
        return new ValueCoder(table.column(path.orElseThrow().first()), zone, "table " + table.name());
    }

    private static Long2LongMap lookUp(Table table, ColumnPath path, Snapshot snapshot, Engine engine) {
        Tables tables = snapshot.model().tables();
        Reference reference = table.reference(path.first()).orElseThrow();
        Table target = tables.get(reference.table());
        ValueCoder keys = new ValueCoder(
                target.column(reference.targetColumn()), snapshot.model().timezone(), "table " + target.name());
        List<Expression> outputs = List.of(
                tables.value(target, ColumnPath.of(reference.targetColumn())), tables.value(target, path.rest()));
        RowCursor rows = engine.scan(new RowQuery(target.name(), Expressions.TRUE, outputs), QueryContext.on(snapshot));
        Long2LongMap moments = new Long2LongOpenHashMap();
        for (int count = rows.nextBatch(); count > 0; count = rows.nextBatch()) {
            ResultColumn key = rows.columns().get(0);
            ResultColumn moment = rows.columns().get(1);
            for (int row = 0; row < count; row++) {
                if (!key.isNull(row)) {
                    moments.put(keys.of(key.value(row)), StoredValues.encode(moment.value(row), moment.type()));
                }
            }
        }
        return moments;
    }
}
