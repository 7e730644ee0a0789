package org.lamina.semantic.cell;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.lamina.model.cube.CombinedCube;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.CubeDefinition;
import org.lamina.model.cube.Measure;
import org.lamina.model.cube.OverTime;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Expression;
import org.lamina.semantic.member.MemberTree;

/** Answers a question for measures of any of a cube's parts, with one reading for those that go together. */
public final class CellReader {
    private record Reading(String part, Optional<OverTime> overTime) {}

    private final CubeDefinition cube;
    private final Function<Cube, List<Axis>> axes;
    private final ToIntFunction<Axis> totalNode;
    private final Queries queries;

    /** The last function gives the node at which facts that lack a hierarchy are shown. */
    public CellReader(
            CubeDefinition cube, Function<Cube, List<Axis>> axes, ToIntFunction<Axis> totalNode, Queries queries) {
        this.cube = cube;
        this.axes = axes;
        this.totalNode = totalNode;
        this.queries = queries;
    }

    public Cube part(String name) {
        return cube.parts().stream()
                .filter(part -> part.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public Block read(List<Measure.Stored> measures, Question question) {
        Map<Reading, List<Measure.Stored>> readings = measures.stream()
                .collect(Collectors.groupingBy(
                        measure -> new Reading(measure.cube(), measure.overTime()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Block> blocks = new ArrayList<>();
        readings.forEach((reading, own) -> blocks.add(read(part(reading.part()), reading.overTime(), own, question)));
        List<Measure.Stored> order =
                readings.values().stream().flatMap(List::stream).toList();
        return Block.join(blocks, question.splits().size(), queries.newBudget())
                .pick(measures.stream().mapToInt(order::indexOf));
    }

    /** The condition on a part's facts, for a question without splits. */
    public Expression condition(Cube part, Question question) {
        return new FactFilter(part, fitted(part, question), queries).condition();
    }

    private Block read(Cube part, Optional<OverTime> overTime, List<Measure.Stored> measures, Question asked) {
        Question question = fitted(part, asked);
        if (question.conditions().stream().anyMatch(slice -> slice.tuples().isEmpty())
                || question.splits().stream()
                        .anyMatch(split ->
                                split.height() > split.axis().levelsIn(part).size())) {
            return Block.empty(
                    question.splits().size(),
                    measures.stream().map(Measure.Stored::type).toList());
        }
        List<Aggregation> aggregations =
                measures.stream().map(Measure.Stored::aggregation).toList();
        Block block = overTime.isPresent()
                ? new OverTimeReader(part, overTime.get(), question, axes.apply(part), queries).read(aggregations)
                : new PartReader(part, question, axes.apply(part), queries).read(aggregations);
        for (int place = 0; place < asked.splits().size(); place++) {
            Split split = asked.splits().get(place);
            if (question.splits().get(place).height() != split.height()) {
                block = block.repeated(place, shownAt(part, split), queries.newBudget());
            }
        }
        return block;
    }

    /**
     * The question as a part's facts can answer it. No fact is known to belong to a node below the levels that they
     * have, so such tuples are dropped. A role's limit on a hierarchy that they lack altogether does not concern them.
     */
    private Question fitted(Cube part, Question question) {
        return new Question(
                question.splits().stream().map(split -> fitted(part, split)).toList(),
                question.slices().stream()
                        .map(slice -> fitted(part, slice))
                        .flatMap(Slice::factors)
                        .toList(),
                question.limits().stream()
                        .filter(limit -> !limit.axes().get(0).levelsIn(part).isEmpty())
                        .map(limit -> fitted(part, limit))
                        .toList());
    }

    private Split fitted(Cube part, Split split) {
        return split.axis().levelsIn(part).isEmpty() ? new Split(split.axis(), 0, Optional.empty()) : split;
    }

    /** The nodes of a split at which a part that lacks its hierarchy shows its total. */
    private int[] shownAt(Cube part, Split split) {
        if (isLenient(part)) {
            return split.wanted()
                    .map(IntSet::toIntArray)
                    .orElseGet(() -> split.axis().tree().nodesAt(split.height()));
        }
        int total = totalNode.applyAsInt(split.axis());
        return split.axis().height(total) == split.height() && split.wants(total) ? new int[] {total} : new int[0];
    }

    private boolean isLenient(Cube part) {
        return cube instanceof CombinedCube combined && combined.lenientParts().contains(part.name());
    }

    private Slice fitted(Cube part, Slice slice) {
        int[] lowest = slice.axes().stream()
                .mapToInt(axis -> axis.levelsIn(part).size())
                .toArray();
        Set<IntList> tuples = new LinkedHashSet<>();
        for (IntList tuple : slice.tuples()) {
            IntList nodes = new IntArrayList(tuple);
            boolean reached = true;
            for (int place = 0; place < lowest.length; place++) {
                Axis axis = slice.axes().get(place);
                if (lowest[place] == 0 && (isLenient(part) || nodes.getInt(place) == totalNode.applyAsInt(axis))) {
                    nodes.set(place, MemberTree.ROOT);
                }
                reached &= axis.height(nodes.getInt(place)) <= lowest[place];
            }
            if (reached) {
                tuples.add(nodes);
            }
        }
        return slice.with(tuples);
    }
}
