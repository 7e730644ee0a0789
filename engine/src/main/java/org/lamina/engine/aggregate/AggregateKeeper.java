package org.lamina.engine.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.engine.scan.Workers;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/** Keeps one table's aggregate files in step with its segments, its dimensions and the model. */
public final class AggregateKeeper {
    private record Wanted(Cuboid cuboid, Segment facts, long fingerprint) {}

    private final TableLookups lookups;
    private final TableSnapshot table;
    private final Map<String, CuboidView> cuboids;
    private final Workers workers;

    public AggregateKeeper(TableLookups lookups, Cuboids cuboids, Workers workers) {
        this.lookups = lookups;
        this.table = lookups.table();
        this.cuboids = cuboids.views(lookups);
        this.workers = workers;
    }

    /** Retires what is outdated, stages what is missing, and returns the number of files staged. */
    public int refresh(Transaction transaction) {
        List<Wanted> wanted = new ArrayList<>();
        for (Segment facts : table.segments()) {
            Map<String, CuboidView> missing = new LinkedHashMap<>(cuboids);
            for (Segment aggregate : table.aggregates(facts)) {
                String definition = AggregateChooser.role(aggregate).definition();
                CuboidView view = missing.get(definition);
                if (view != null && view.isCurrent(aggregate, facts)) {
                    missing.remove(definition);
                } else {
                    transaction.retire(aggregate);
                }
            }
            missing.values().forEach(view -> wanted.add(new Wanted(view.cuboid(), facts, view.fingerprint(facts))));
        }
        workers.runAll(wanted.size(), index -> {
            Wanted next = wanted.get(index);
            transaction.addAggregate(
                    table.name(),
                    new FileEntry.Summary(next.facts().id(), next.cuboid().definition(), next.fingerprint()),
                    AggregateBuilder.build(next.cuboid(), next.facts(), lookups)
                            .toWriter(next.facts().isMerged()));
        });
        return wanted.size();
    }

    /** The aggregate files that queries may use, and that differ from a fresh computation. */
    public List<Segment> findWrong() {
        Map<Segment, Wanted> inUse = new LinkedHashMap<>();
        for (Segment facts : table.segments()) {
            for (Segment aggregate : table.aggregates(facts)) {
                CuboidView view = cuboids.get(AggregateChooser.role(aggregate).definition());
                if (view != null && view.isCurrent(aggregate, facts)) {
                    inUse.put(aggregate, new Wanted(view.cuboid(), facts, view.fingerprint(facts)));
                }
            }
        }
        List<Map.Entry<Segment, Wanted>> checks = List.copyOf(inUse.entrySet());
        boolean[] wrong = new boolean[checks.size()];
        workers.runAll(checks.size(), index -> {
            Wanted source = checks.get(index).getValue();
            wrong[index] = !holds(
                    checks.get(index).getKey(), AggregateBuilder.build(source.cuboid(), source.facts(), lookups));
        });
        return IntStream.range(0, wrong.length)
                .filter(index -> wrong[index])
                .mapToObj(index -> checks.get(index).getKey())
                .toList();
    }

    /** Building is deterministic, so the rows are in the same order. */
    private static boolean holds(Segment aggregate, AggregateBuilder.Content content) {
        int rows = content.rows();
        Map<String, long[]> columns = new HashMap<>(content.states());
        content.keys().forEach((column, values) -> columns.put(column.field(), values));
        return aggregate.rows() == rows
                && columns.entrySet().stream()
                        .allMatch(column -> aggregate.file().hasColumn(column.getKey())
                                && Arrays.equals(
                                        aggregate.file().column(column.getKey()).readAll(rows),
                                        0,
                                        rows,
                                        column.getValue(),
                                        0,
                                        rows));
    }
}
