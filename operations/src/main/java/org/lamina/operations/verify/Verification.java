package org.lamina.operations.verify;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.lamina.engine.query.QueryContext;
import org.lamina.loader.archive.ArchiveFile;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.operations.feed.Comparison;
import org.lamina.operations.feed.Sources;
import org.lamina.operations.feed.TableFeed;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.TableLocks;
import org.lamina.operations.run.Words;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.Snapshot;

/** The {@code verify} operation. Without a repair it changes nothing, and reads one snapshot for each check. */
public final class Verification {
    private final Request.Verify request;
    private final Run run;
    private final Services services;
    private final HeldLocks locks;
    private final Sources sources;
    private final Findings findings;

    private Verification(Request.Verify request, Run run, HeldLocks locks) {
        this.request = request;
        this.run = run;
        this.services = run.services();
        this.locks = locks;
        this.sources = new Sources(run);
        this.findings = new Findings(run);
    }

    public static void verify(Request.Verify request, Run run) {
        if (request.dropPurged() && !request.repair() && !request.source()) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "--drop-purged needs --source or --repair.");
        }
        Supplier<List<Table>> chosen = () -> run.services().tables(request.tables());
        try (TableLocks held = TableLocks.take(run, request.repair() ? chosen : List::of)) {
            new Verification(request, run, held.locks()).check(chosen.get());
        }
    }

    private void check(List<Table> tables) {
        Set<String> unreadable = checkFiles(tables);
        // What reads through a damaged table cannot be checked.
        Set<String> skipped =
                services.latest(snapshot -> snapshot.model().tables().reaching(unreadable));
        for (Table table : tables) {
            if (skipped.contains(table.name())) {
                run.report(table.name() + ": not checked further, because of the damaged files.");
                continue;
            }
            if (!services.latest(snapshot -> new ReferenceCheck(
                            table, context(snapshot.withoutArchived()), services.engine(), findings)
                    .run())) {
                continue;
            }
            services.archivedMonths(table.name()).values().stream()
                    .filter(ArchivedMonth::hasFile)
                    .forEach(month -> checkArchive(table.name(), month));
            checkAggregates(table.name(), unreadable.isEmpty());
            if (request.source()) {
                sources.feedOf(table, request.dropPurged()).ifPresent(this::checkSource);
            }
        }
        findings.conclude(tables.size(), request.repair());
    }

    /** Returns the tables that have damaged files left. */
    private Set<String> checkFiles(List<Table> tables) {
        List<Damage> damages = services.latest(snapshot -> tables.stream()
                .map(table -> Damage.find(snapshot.table(table.name()), run))
                .filter(damage -> !damage.problems().isEmpty())
                .toList());
        damages.forEach(damage -> damage.problems().forEach(findings::add));
        List<Damage> left = new ArrayList<>(damages);
        if (request.repair()) {
            left.removeAll(new DamageRepair(run, sources, request.dropPurged()).repair(damages, locks));
            damages.stream()
                    .filter(damage -> !left.contains(damage))
                    .forEach(damage -> findings.repaired(damage.problems().size()));
        }
        return left.stream().map(damage -> damage.table().name()).collect(Collectors.toSet());
    }

    /** One that is not there may only be offline. */
    private void checkArchive(String table, ArchivedMonth month) {
        run.cancellation().check();
        if (Files.notExists(Path.of(month.path()))) {
            findings.remark(month.describeMissing(table));
            return;
        }
        try {
            ArchiveFile.open(Path.of(month.path())).requireToBe(month);
        } catch (LaminaException e) {
            findings.add(table + " " + month.month() + ": " + e.getMessage());
        }
    }

    /** Building reads the tables that refer to this one too, so missing aggregates wait until nothing is damaged. */
    private void checkAggregates(String table, boolean buildMissing) {
        run.progress("check aggregates of " + table, 0, 0);
        List<Segment> wrong = services.latest(snapshot -> services.engine().wrongAggregates(table, context(snapshot)));
        wrong.forEach(aggregate ->
                findings.add(table + ": the aggregate in file " + aggregate.id() + " differs from its facts."));
        if (request.repair() && (buildMissing || !wrong.isEmpty())) {
            run.commit(locks, change -> {
                wrong.forEach(change.transaction()::retire);
                int built =
                        services.engine().refreshAggregates(change.transaction(), List.of(table), run.cancellation());
                if (built > 0) {
                    change.report(table + ": built " + Words.count(built, "aggregate file") + ".");
                }
                return built;
            });
            findings.repaired(wrong.size());
        }
    }

    private record Comparisons(Comparison before, Comparison after) {}

    private void checkSource(TableFeed feed) {
        Comparisons compared = sources.reading(() -> compareAndRepair(feed));
        List<String> found = compared.before().differences();
        List<String> left = compared.after().differences();
        found.forEach(findings::add);
        compared.before().remarks().forEach(run::report);
        if (request.repair()) {
            left.forEach(line -> run.report("After the repair, " + line));
            findings.repaired(found.size() - left.size());
        }
    }

    /** All in one state of the source, so that no purge can come between the comparison and the repair. */
    private Comparisons compareAndRepair(TableFeed feed) {
        Comparison found = feed.compare(locks);
        if (!request.repair() || !found.differs()) {
            return new Comparisons(found, found);
        }
        run.commit(locks, change -> {
            feed.repair(found, change);
            return change;
        });
        return new Comparisons(found, feed.compare(locks));
    }

    private QueryContext context(Snapshot snapshot) {
        return QueryContext.on(snapshot).withCancellation(run.cancellation());
    }
}
