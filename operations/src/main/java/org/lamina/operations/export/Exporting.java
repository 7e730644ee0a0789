package org.lamina.operations.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.UUID;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.loader.rows.Partitioning;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.operations.merge.Merges;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.Words;
import org.lamina.store.file.Content;
import org.lamina.store.file.Disk;
import org.lamina.store.run.Outcome;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;
import org.lamina.store.snapshot.TableSnapshot;

/** The {@code export} operation. It reads one snapshot, and the file gets its name only when it is whole. */
public final class Exporting {
    private Exporting() {}

    public static void export(Request.Export request, Run run) {
        Services services = run.services();
        Path file = services.allow(request.file());
        Table named = services.table(request.table());
        request.month().ifPresent(_ -> Merges.requireMonths(named));
        if (Files.isDirectory(file) || (Files.exists(file) && !(request.overwrite() && Files.isRegularFile(file)))) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    Files.isRegularFile(file)
                            ? file + " exists. To replace it, add --overwrite."
                            : file + " is not a file. Name the file to write.");
        }
        try (SnapshotLease lease = services.store().pin()) {
            Snapshot snapshot = lease.snapshot();
            TableSnapshot table = snapshot.table(named.name());
            accountForArchives(request, snapshot, table.name(), run);
            List<Segment> segments = request.month()
                    .map(month -> segmentsOf(month, table, snapshot, services))
                    .orElseGet(table::segments);
            long rows = segments.stream().mapToLong(Segment::rows).sum();
            write(
                    file,
                    services.store().disk(),
                    out -> TableExport.write(
                            table,
                            segments,
                            snapshot.model().timezone(),
                            request.format(),
                            out,
                            services.engine(),
                            run.cancellation(),
                            done -> run.progress("export " + table.name(), done, (double) done / Math.max(1, rows))));
            run.report(table.name() + ": wrote " + Words.count(rows, "row") + " to " + file + " ("
                    + Words.bytes(Files.size(file)) + ").");
            run.conclude(Outcome.DONE);
        } catch (IOException e) {
            throw IoFailures.cannot("write " + file, e);
        }
    }

    /** The file has the rows that a query counts, or is not written. */
    private static void accountForArchives(Request.Export request, Snapshot snapshot, String table, Run run) {
        for (ArchivedMonth away :
                ArchiveNotes.read(run.services().store(), snapshot, table).values()) {
            if (request.month().map(away.month()::equals).orElse(away.state() == ArchivedMonth.State.ARCHIVED)) {
                throw away.refuse(table, "its rows cannot be exported");
            }
            if (request.month().isEmpty() && away.hasFile()) {
                run.report(table + " " + away.month() + " is detached, and was left out.");
            }
        }
    }

    private static List<Segment> segmentsOf(
            YearMonth month, TableSnapshot table, Snapshot snapshot, Services services) {
        if (!Partitioning.of(services.engine(), snapshot, table.name()).areInPlace(table.segments())) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "Dates have changed since some rows of table " + table.name()
                            + " were put in their months. First run: lamina merge " + table.name());
        }
        return table.segmentsOf(month);
    }

    private static void write(Path file, Disk disk, Content content) throws IOException {
        Path part = file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID() + ".part");
        disk.createPrivateFolder(requireNonNull(file.getParent()));
        try {
            content.writeAndSync(disk, part);
            disk.rename(part, file);
        } finally {
            disk.delete(part);
        }
    }
}
