package org.lamina.engine.aggregate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.expression.Evaluator;
import org.lamina.engine.filter.FilteredSegment;
import org.lamina.engine.group.GroupKeys;
import org.lamina.engine.group.GroupTable;
import org.lamina.engine.group.Grouper;
import org.lamina.engine.group.State;
import org.lamina.engine.lookup.Classes;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.scan.Pass;
import org.lamina.engine.scan.PassReader;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Expression;
import org.lamina.model.type.Kind;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.SegmentWriter;
import org.lamina.store.segment.StoredColumn;

/** Computes the content of one aggregate file from its segment, on the calling thread. */
final class AggregateBuilder {
    /** What an aggregate file holds. A state that some group cannot store or compute is left out. */
    record Content(int rows, Map<StoredColumn, long[]> keys, Map<String, long[]> states) {
        SegmentWriter toWriter(boolean indexed) {
            SegmentWriter writer = new SegmentWriter(rows, indexed);
            keys.forEach(writer::add);
            states.forEach(writer::addUnlisted);
            return writer;
        }
    }

    private final Segment facts;
    private final TableLookups lookups;
    private final GroupKeys groupKeys = new GroupKeys();
    private final Map<StoredColumn, GroupKeys.Part> standIns = new LinkedHashMap<>();

    private AggregateBuilder(Cuboid cuboid, Segment facts, TableLookups lookups) {
        this.facts = facts;
        this.lookups = lookups;
        cuboid.keys().forEach((column, keys) -> standIns.put(column, addKey(column, keys)));
    }

    static Content build(Cuboid cuboid, Segment facts, TableLookups lookups) {
        AggregateBuilder builder = new AggregateBuilder(cuboid, facts, lookups);
        return builder.tryBuild(cuboid.states())
                .orElseGet(() -> builder.tryBuild(cuboid.states().stream()
                                .filter(state ->
                                        builder.tryBuild(List.of(state)).isPresent())
                                .toList())
                        .orElseThrow());
    }

    /** Where there are no classes to use, the column's every value is kept apart, which is only finer. */
    private GroupKeys.Part addKey(StoredColumn column, List<Expression> keys) {
        Optional<Classes> found = lookups.domain(column, facts).flatMap(domain -> lookups.classes(domain, keys));
        // Two codes for one wall-clock time look alike, yet may refer to different rows.
        if (found.isEmpty() || (Cuboid.isExact(keys) && column.type().kind() == Kind.TIMESTAMP)) {
            return groupKeys.add(() -> Evaluator.raw(column));
        }
        Classes classes = found.get();
        GroupKeys.Part number = groupKeys.add(classes);
        return (table, group) -> classes.domain().storedAt(classes.representative((int) number.of(table, group)));
    }

    /** Empty if a state fails on some row, as a division by zero does. That fails its queries, not the load. */
    private Optional<Content> tryBuild(List<Aggregation> aggregations) {
        // A segment has so few rows that its groups need no limit.
        MemoryBudget budget = new MemoryBudget(Long.MAX_VALUE);
        Compiler compiler = new Compiler(lookups, budget);
        List<State> states = aggregations.stream()
                .map(each -> new State(each, lookups, compiler))
                .toList();
        Grouper grouper = new Grouper(groupKeys, states, facts.rows(), budget);
        try {
            new PassReader(grouper, lookups.context().cancellation())
                    .read(
                            Pass.overFacts(FilteredSegment.of(facts, List.of()).orElseThrow(), states.size()),
                            0,
                            Segment.blocks(facts.rows()));
        } catch (LaminaException e) {
            if (e.code() == ErrorCode.BAD_VALUE) {
                return Optional.empty();
            }
            throw e;
        }
        GroupTable table = grouper.table();
        Content content = new Content(table.size(), new LinkedHashMap<>(), new LinkedHashMap<>());
        standIns.forEach((column, part) -> content.keys()
                .put(
                        column,
                        IntStream.range(0, table.size())
                                .mapToLong(group -> part.of(table, group))
                                .toArray()));
        for (int i = 0; i < states.size(); i++) {
            String field = states.get(i).field();
            grouper.accumulator(i)
                    .partials(table.size())
                    .ifPresent(partials -> content.states().put(field, partials));
        }
        return Optional.of(content);
    }
}
