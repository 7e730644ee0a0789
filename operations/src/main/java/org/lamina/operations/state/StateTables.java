package org.lamina.operations.state;

import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lamina.operations.feed.Watermarks;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.Words;
import org.lamina.sql.catalog.SystemTable;
import org.lamina.store.catalog.SnapshotRow;
import org.lamina.store.lock.ProcessingLocks;
import org.lamina.store.run.Outcome;
import org.lamina.store.run.RunRow;

/** Describes a store's runs, partitions, watermarks, locks and snapshots. Times are in the model's zone. */
public final class StateTables {
    private final Services services;

    public StateTables(Services services) {
        this.services = services;
    }

    public List<SystemTable> all() {
        return List.of(runs(), partitions(), watermarks(), locks(), snapshots());
    }

    private SystemTable runs() {
        return new Listing<RunRow>("runs")
                .number("run", RunRow::id)
                .text("operation", RunRow::operation)
                .text("subject", RunRow::subject)
                .time("started", RunRow::started)
                .number("duration_ms", this::duration)
                .text("outcome", run -> run.state().outcome())
                .text("stage", run -> run.state().stage())
                .text("watermarks", run -> run.state().window())
                .number("rows_read", run -> run.state().rows().read())
                .number("rows_written", run -> run.state().rows().written())
                .number("rows_removed", run -> run.state().rows().removed())
                .number("rows_rejected", run -> run.state().rows().rejected())
                .number(
                        "snapshot_id",
                        run -> run.commits().map(RunRow.Commits::last).orElse(null))
                .text("error", run -> run.state().error().orElse(null))
                .of(snapshot -> services.store().runs().all());
    }

    private @Nullable Long duration(RunRow run) {
        return run.state().outcome() == Outcome.KILLED
                ? null
                : Duration.between(
                                run.started(),
                                run.ended().orElseGet(services.store().clock()::instant))
                        .toMillis();
    }

    private SystemTable partitions() {
        return new Listing<Partition>("partitions")
                .text("table_name", Partition::table)
                .text("partition_month", partition -> partition.month().orElse(null))
                .number("row_count", Partition::rows)
                .number("segments", partition -> (long) partition.segments().size())
                .number("increments", Partition::increments)
                .number("aggregates", partition -> (long) partition.aggregates().size())
                .number("bytes", Partition::bytes)
                .date(
                        "first_day",
                        partition -> partition.days().isEmpty()
                                ? null
                                : partition.days().first())
                .date(
                        "last_day",
                        partition -> partition.days().isEmpty()
                                ? null
                                : partition.days().last())
                .number("missing_days", partition -> (long) partition.gaps().size())
                .text(
                        "gaps",
                        partition -> Words.days(partition.gaps().stream()
                                .map(LocalDate::toEpochDay)
                                .collect(Collectors.toCollection(TreeSet::new))))
                .text(
                        "state",
                        partition -> partition
                                .away()
                                .map(away -> away.month().state())
                                .orElse(null))
                .number(
                        "held_rows",
                        partition -> partition.away().map(Partition.Away::held).orElse(null))
                .number(
                        "withdrawn_rows",
                        partition ->
                                partition.away().map(Partition.Away::withdrawn).orElse(null))
                .text(
                        "archive",
                        partition -> partition
                                .away()
                                .map(away -> away.month().path())
                                .orElse(null))
                .of(snapshot -> snapshot.tables().stream()
                        .flatMap(table -> Partition.of(table, snapshot, services).stream())
                        .toList());
    }

    private record Mark(String table, String column, Optional<String> value) {}

    private SystemTable watermarks() {
        return new Listing<Mark>("watermarks")
                .text("table_name", Mark::table)
                .text("column_name", Mark::column)
                .text("watermark", mark -> mark.value().orElse(null))
                .of(snapshot -> snapshot.model().tables().all().stream()
                        .flatMap(table -> Watermarks.of(table).stream()
                                .map(settings -> new Mark(
                                        table.name(),
                                        settings.column(),
                                        Watermarks.read(services.store(), snapshot, table))))
                        .toList());
    }

    private SystemTable locks() {
        return new Listing<ProcessingLocks.Holding>("locks")
                .text("lock_name", ProcessingLocks.Holding::name)
                .text("holder", ProcessingLocks.Holding::holder)
                .time("since", ProcessingLocks.Holding::since)
                .of(snapshot -> services.store().locks().list());
    }

    private SystemTable snapshots() {
        return new Listing<SnapshotRow>("snapshots")
                .number("snapshot_id", SnapshotRow::id)
                .time("committed_at", SnapshotRow::committedAt)
                .text("description", SnapshotRow::description)
                .of(snapshot -> services.store().snapshots());
    }
}
