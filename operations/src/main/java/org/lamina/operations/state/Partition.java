package org.lamina.operations.state;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.engine.Engine;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.QueryContext;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.operations.run.Services;
import org.lamina.store.Store;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * One month of a table, or its rows that have none.
 *
 * @param days those that have rows
 * @param gaps the days of the month, between the table's first and last, that have none
 */
record Partition(
        String table,
        Optional<YearMonth> month,
        List<Segment> segments,
        List<Segment> aggregates,
        NavigableSet<LocalDate> days,
        List<LocalDate> gaps,
        Optional<Away> away) {
    /** Where a month has gone, and what waits for its return. */
    record Away(ArchivedMonth month, long held, long withdrawn, List<Segment> standIns) {}

    /** A longer silence comes from a stray date rather than from loads that were missed. */
    private static final int LISTED_EMPTY_MONTHS = 24;

    /** A table's partitions in order, with the months in between that are wholly missing. */
    static List<Partition> of(TableSnapshot table, Snapshot snapshot, Services services) {
        NavigableSet<LocalDate> days =
                days(table.table(), services.engine(), QueryContext.on(snapshot.withoutArchived()));
        Map<YearMonth, ArchivedMonth> archived = ArchiveNotes.read(services.store(), snapshot, table.name());
        Map<Optional<YearMonth>, List<Segment>> segments = new TreeMap<>(Comparator.comparing(
                (Optional<YearMonth> month) -> month.orElse(null), Comparator.nullsLast(Comparator.naturalOrder())));
        table.segments()
                .forEach(segment -> segments.computeIfAbsent(segment.month(), month -> new ArrayList<>())
                        .add(segment));
        for (LocalDate day : days) {
            YearMonth month = YearMonth.from(day);
            long toNext =
                    month.until(YearMonth.from(Objects.requireNonNullElse(days.higher(day), day)), ChronoUnit.MONTHS);
            for (int ahead = 0; ahead == 0 || (ahead < toNext && toNext <= LISTED_EMPTY_MONTHS); ahead++) {
                segments.putIfAbsent(Optional.of(month.plusMonths(ahead)), List.of());
            }
        }
        archived.keySet().forEach(month -> segments.putIfAbsent(Optional.of(month), List.of()));
        return segments.entrySet().stream()
                .map(month -> of(
                        table,
                        month.getKey(),
                        month.getValue(),
                        days,
                        month.getKey().map(archived::get).map(found -> away(found, table, snapshot, services.store()))))
                .toList();
    }

    long rows() {
        return segments.stream().mapToLong(Segment::rows).sum()
                + away.map(gone -> gone.month().rows()).orElse(0L);
    }

    long increments() {
        return segments.stream().filter(segment -> !segment.isMerged()).count();
    }

    long bytes() {
        return Stream.of(segments, aggregates, away.map(Away::standIns).orElse(List.of()))
                .flatMap(List::stream)
                .mapToLong(file -> file.entry().bytes())
                .sum();
    }

    private static Away away(ArchivedMonth archived, TableSnapshot table, Snapshot snapshot, Store store) {
        YearMonth month = archived.month();
        return new Away(
                archived,
                table.heldRows(month),
                ArchiveNotes.withdrawnRows(store, snapshot, table.name(), month),
                Stream.concat(table.outlines().stream(), table.held().stream())
                        .filter(segment -> segment.isOf(month))
                        .toList());
    }

    private static Partition of(
            TableSnapshot table,
            Optional<YearMonth> month,
            List<Segment> segments,
            NavigableSet<LocalDate> tableDays,
            Optional<Away> away) {
        List<LocalDate> calendar = month.filter(_ -> away.isEmpty())
                .map(one ->
                        one.atDay(1).datesUntil(one.atEndOfMonth().plusDays(1)).toList())
                .orElse(List.of());
        return new Partition(
                table.name(),
                month,
                segments,
                Stream.concat(segments.stream(), away.stream().flatMap(gone -> gone.standIns().stream()))
                        .flatMap(segment -> table.aggregates(segment).stream())
                        .toList(),
                calendar.stream().filter(tableDays::contains).collect(Collectors.toCollection(TreeSet::new)),
                calendar.stream()
                        .filter(day -> !tableDays.contains(day)
                                && tableDays.lower(day) != null
                                && tableDays.higher(day) != null)
                        .toList(),
                away);
    }

    private static NavigableSet<LocalDate> days(Table table, Engine engine, QueryContext context) {
        NavigableSet<LocalDate> days = new TreeSet<>();
        table.partition().ifPresent(path -> {
            Expression day =
                    Expressions.cast(context.snapshot().model().tables().value(table, path), DataType.DATE);
            CubeResult result = engine.aggregate(
                    new CubeQuery(table.name(), Expressions.TRUE, List.of(day), List.of(Aggregation.COUNT_ROWS)),
                    context);
            for (int row = 0; row < result.rowCount(); row++) {
                if (result.keys().get(0).value(row) instanceof LocalDate value) {
                    days.add(value);
                }
            }
        });
        return days;
    }
}
