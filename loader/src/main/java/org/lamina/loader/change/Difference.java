package org.lamina.loader.change;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.lamina.loader.key.StoredRun;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.segment.Merger;
import org.lamina.loader.segment.SegmentOutput;
import org.lamina.store.segment.Segment;

/** The rows that a change adds and the stored rows that it removes. Each starts unmarked; a mark leaves a row out. */
final class Difference {
    private final TableWork work;
    private final List<MarkedRows> incoming;
    private final List<StoredRun> stored;

    Difference(TableWork work, List<Rows> runs) {
        this(work, runs, ArchivedRows.NONE);
    }

    Difference(TableWork work, List<Rows> runs, ArchivedRows archived) {
        this.work = work;
        this.incoming = runs.stream().map(MarkedRows::new).toList();
        this.stored = Stream.concat(StoredRun.allOf(work).stream(), archived.runs().stream())
                .toList();
    }

    List<MarkedRows> incoming() {
        return incoming;
    }

    List<StoredRun> stored() {
        return stored;
    }

    void remove(Scope scope) {
        remove(scope, _ -> true);
    }

    void remove(Scope scope, Predicate<StoredRun> among) {
        work.forEach(stored, run -> {
            if (among.test(run) && run.segment().map(scope::mayTouch).orElse(true)) {
                run.marked().markAll(scope.inside(run.marked().rows()));
            }
        });
    }

    long added() {
        return incoming.stream()
                .mapToLong(run -> run.rows().count() - run.markCount())
                .sum();
    }

    /** With the rows that are archived or held. */
    long displaced() {
        return stored.stream().mapToLong(run -> run.marked().markCount()).sum();
    }

    long removed() {
        return stored.stream()
                .filter(run -> run.archivedMonth().isEmpty())
                .mapToLong(run -> run.marked().markCount())
                .sum();
    }

    /** The batch numbers of the stored rows that stay because the change gives them again. */
    LongSet restatedBatches() {
        LongSet numbers = new LongOpenHashSet();
        int batchColumn = work.columns().size();
        for (StoredRun run : stored) {
            run.marked()
                    .restatedRows()
                    .forEach(row -> numbers.add(run.marked().rows().get(batchColumn, row)));
        }
        return numbers;
    }

    /** Rewrites the segments that lose rows, and no others, and adds the new rows. */
    void stage() {
        List<StoredRun> losing = stored.stream()
                .filter(run -> run.segment().isPresent() && run.marked().markCount() > 0)
                .toList();
        List<Segment> segments =
                losing.stream().flatMap(run -> run.segment().stream()).toList();
        work.lockMonths(segments.stream().map(Segment::month).toList());
        segments.forEach(work.transaction()::retire);
        SegmentOutput output = new SegmentOutput(work);
        work.forEach(losing, run -> {
            if (run.marked().markCount() < run.count()) {
                output.shrink(run.segment().orElseThrow(), run.marked().remaining());
            }
        });
        List<MarkedRows> adding = incoming.stream()
                .filter(run -> run.markCount() < run.rows().count())
                .toList();
        output.add(work.map(
                adding, run -> run.markCount() == 0 ? run.rows() : work.spool().keep(run.remaining())));
        if (!adding.isEmpty() && work.table().partition().isEmpty()) {
            new Merger(work).fold();
        }
    }
}
