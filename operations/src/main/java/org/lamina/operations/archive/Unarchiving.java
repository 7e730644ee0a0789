package org.lamina.operations.archive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.loader.archive.ArchiveFile;
import org.lamina.loader.archive.ArchiveHeader;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchiveWriter;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.model.type.DataType;
import org.lamina.operations.merge.Merges;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.TableLocks;
import org.lamina.operations.run.Words;
import org.lamina.store.lock.LockName;
import org.lamina.store.snapshot.Snapshot;

/** The {@code unarchive} operation. Queries see the month as archived until one commit has all of it back. */
public final class Unarchiving {
    private final Request.Unarchive request;
    private final Run run;
    private final Services services;
    private final String table;

    private Unarchiving(Request.Unarchive request, Run run) {
        this.request = request;
        this.run = run;
        this.services = run.services();
        this.table = Merges.requireMonths(services.table(request.table())).name();
    }

    public static void unarchive(Request.Unarchive request, Run run) {
        Unarchiving work = new Unarchiving(request, run);
        try (TableLocks held = TableLocks.take(run, work::tablesReached)) {
            work.file().ifPresent(file -> {
                run.lockToo(
                        held.locks(),
                        LockName.month(work.table, Optional.of(file.header().month())));
                run.commit(held.locks(), change -> work.stage(file, held.tables(), change));
            });
        }
    }

    /** The table, after those that it refers to. */
    private List<Table> tablesReached() {
        Tables tables = services.latest(snapshot -> snapshot.model().tables());
        return services.tables(List.of()).stream()
                .filter(target -> tables.reaching(List.of(target.name())).contains(table))
                .toList();
    }

    /** Empty if the month is here. */
    private Optional<ArchiveFile> file() {
        Optional<Path> from = request.from().map(services::allow);
        if (from.isPresent() && !Files.isDirectory(from.get())) {
            return Optional.of(open(from.get()));
        }
        YearMonth month =
                request.month().orElseThrow(() -> refusal("Name the month with --month, or its file with --from."));
        Optional<ArchivedMonth> known = away(month);
        if (known.isPresent()) {
            Path recorded = Path.of(known.get().path());
            return Optional.of(open(services.allow(
                    from.map(folder -> folder.resolve(recorded.getFileName())).orElse(recorded))));
        }
        if (from.isPresent()) {
            return Optional.of(open(services.allow(soleFileIn(from.get(), month))));
        }
        if (services.latest(snapshot -> snapshot.table(table).segmentsOf(month).isEmpty())) {
            throw refusal("This store has no archive of " + month + " of table " + table
                    + ". To read one from elsewhere, add --from FILE.");
        }
        run.report(table + " " + month + " is here already.");
        return Optional.empty();
    }

    private Optional<ArchivedMonth> away(YearMonth month) {
        return Optional.ofNullable(services.archivedMonths(table).get(month)).filter(ArchivedMonth::hasFile);
    }

    private ArchiveFile open(Path path) {
        run.progress("check " + path.getFileName(), 0, 0);
        ArchiveFile file = ArchiveFile.open(path);
        ArchiveHeader header = file.header();
        if (!header.facts().table().equals(table)
                || !header.month().equals(request.month().orElse(header.month()))) {
            throw new LaminaException(
                    ErrorCode.BAD_INPUT,
                    path + " holds " + header.month() + " of table "
                            + header.facts().table() + ", not "
                            + request.month().map(month -> month + " of ").orElse("") + "table " + table + ".");
        }
        away(header.month()).ifPresent(file::requireToBe);
        return file;
    }

    private Path soleFileIn(Path folder, YearMonth month) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> found = entries.filter(
                            entry -> entry.getFileName().toString().startsWith(ArchiveWriter.namePrefix(table, month)))
                    .sorted()
                    .toList();
            if (found.size() != 1) {
                throw refusal(folder + " has " + Words.count(found.size(), "archive") + " of " + month + " of table "
                        + table + (found.isEmpty() ? "." : ". Name one with --from."));
            }
            return found.getFirst();
        } catch (IOException e) {
            throw IoFailures.cannot("list " + folder, e);
        }
    }

    private Change stage(ArchiveFile file, List<Table> locked, Change change) {
        Snapshot snapshot = change.transaction().snapshot();
        YearMonth month = file.header().month();
        if (away(month).isEmpty() && !snapshot.table(table).segmentsOf(month).isEmpty()) {
            if (!new ArchiveNotes(change.transaction(), table).hasReturned(month, file.seal())) {
                throw refusal("Table " + table + " has rows in " + month + ", which those of " + file.path()
                        + " might repeat. Empty the month first, with load --mode replace-days.");
            }
            change.report(table + " " + month + " is here already.");
            return change;
        }
        ZoneId zone = snapshot.model().timezone();
        zoneProblem(file, 0, zone).ifPresent(problem -> {
            throw new LaminaException(ErrorCode.BAD_INPUT, problem);
        });
        List<String> sections = file.header().sections().stream()
                .map(ArchiveHeader.Section::table)
                .toList();
        for (Table target : locked) {
            int section = sections.indexOf(target.name());
            if (section < 1) {
                continue;
            }
            Optional<String> problem = zoneProblem(file, section, zone);
            problem.ifPresent(why -> change.warn(why + " So none of its rows were added."));
            long added = problem.isPresent()
                    ? 0
                    : services.loader().addMissing(file, section, change.staging(target.name()));
            if (added > 0) {
                change.report(target.name() + ": added " + Words.count(added, "row")
                        + " that the month refers to and the table lacked.");
            }
        }
        change.count(table, services.loader().unarchive(table, file, change.staging(table)));
        file.header().facts().columns().stream()
                .filter(column ->
                        snapshot.table(table).table().findColumn(column.name()).isEmpty())
                .forEach(column -> change.report(
                        table + ": the archive's column " + column.name() + " is not in the model, and was left out."));
        change.report(table + " " + month + " is back from " + file.path() + ", which stays.");
        change.endRun();
        return change;
    }

    /** A stored timestamp no longer says whether it came with a zone, so it cannot be converted. */
    private static Optional<String> zoneProblem(ArchiveFile file, int section, ZoneId zone) {
        ArchiveHeader.Section rows = file.header().sections().get(section);
        return rows.columns().stream().anyMatch(column -> column.type().equals(DataType.TIMESTAMP))
                        && !file.header().zone().normalized().equals(zone.normalized())
                ? Optional.of("In " + file.path() + ", table " + rows.table() + " has timestamps of the zone "
                        + file.header().zone() + ", and this model's is " + zone + ".")
                : Optional.empty();
    }

    private static LaminaException refusal(String message) {
        return new LaminaException(ErrorCode.INVALID_REQUEST, message);
    }
}
