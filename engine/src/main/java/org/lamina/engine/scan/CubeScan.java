package org.lamina.engine.scan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.lamina.engine.aggregate.AggregateChooser;
import org.lamina.engine.aggregate.Cuboids;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.filter.Filter;
import org.lamina.engine.filter.FilteredSegment;
import org.lamina.engine.filter.Filters;
import org.lamina.engine.group.Grouper;
import org.lamina.engine.group.QueryGrouping;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.ScanReport;
import org.lamina.store.segment.Segment;

/** One {@link CubeQuery}, planned: which segments and aggregates it reads, and how. */
public final class CubeScan {
    /** Small enough for threads to finish together, large enough for the hardware to read ahead. */
    private static final int BLOCKS_PER_TASK = 32;

    private static final int SEGMENTS_PER_THREAD = 4;

    /** Waking another thread costs about as much as reading this many rows. */
    private static final int ROWS_PER_THREAD = 64 * 1024;

    private record Task(Pass pass, int fromBlock, int toBlock) {}

    private final QueryContext context;
    private final MemoryBudget budget;
    private final QueryGrouping grouping;
    private final List<Pass> passes = new ArrayList<>();
    private final ArchivedMonths archived;
    private int prunedSegments;

    public CubeScan(CubeQuery query, TableLookups lookups, Cuboids cuboids) {
        this.context = lookups.context();
        this.budget = new MemoryBudget(context.memoryLimit());
        Compiler compiler = new Compiler(lookups, budget);
        this.grouping = new QueryGrouping(query, lookups, compiler);
        List<Filter> filters = Filters.of(query.filter(), lookups, compiler);
        AggregateChooser chooser = new AggregateChooser(lookups, cuboids, query.groupBy(), grouping.states());
        for (Segment segment : lookups.table().segments()) {
            FilteredSegment.of(segment, filters)
                    .ifPresentOrElse(facts -> passes.addAll(chooser.passes(facts)), () -> prunedSegments++);
        }
        this.archived = new ArchivedMonths(lookups, compiler, filters, chooser::overAggregates);
        passes.addAll(archived.passes());
    }

    public ScanReport report() {
        Map<Optional<String>, ScanReport.Read> reads = new LinkedHashMap<>();
        for (Pass pass : passes) {
            reads.merge(
                    pass.aggregate(),
                    new ScanReport.Read(
                            pass.aggregate(), 1, pass.source().segment().rows()),
                    (a, b) -> new ScanReport.Read(a.aggregate(), a.segments() + b.segments(), a.rows() + b.rows()));
        }
        return new ScanReport(
                prunedSegments + archived.prunedSegments(), List.copyOf(reads.values()), archived.missing());
    }

    public CubeResult run(Workers workers) {
        archived.requireNoneMissing();
        List<Task> tasks = new ArrayList<>();
        // Each thread that enters a segment reads its index, so segments are shared only when they are few.
        int step = passes.size() >= SEGMENTS_PER_THREAD * workers.cores()
                ? Segment.blocks(Segment.MAX_ROWS)
                : BLOCKS_PER_TASK;
        long rows = 0;
        double passing = 0;
        for (Pass pass : passes) {
            int segmentRows = pass.source().segment().rows();
            rows += segmentRows;
            passing += segmentRows * pass.source().selectivity();
            for (int from = 0, blocks = Segment.blocks(segmentRows); from < blocks; from += step) {
                tasks.add(new Task(pass, from, Math.min(blocks, from + step)));
            }
        }
        long expectedRows = (long) passing;
        List<Grouper> groupers = new CopyOnWriteArrayList<>();
        workers.run(tasks.size(), (int) Math.min(tasks.size(), rows / ROWS_PER_THREAD), queue -> {
            Grouper grouper = new Grouper(grouping.keys(), grouping.states(), expectedRows, budget);
            groupers.add(grouper);
            PassReader reader = new PassReader(grouper, context.cancellation());
            queue.drain(index -> {
                Task task = tasks.get(index);
                reader.read(task.pass(), task.fromBlock(), task.toBlock());
            });
        });
        Grouper total = groupers.get(0);
        groupers.stream().skip(1).forEach(total::absorb);
        return grouping.result(total, report());
    }
}
