package org.lamina.semantic.cell;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.lamina.semantic.member.MemberTree;

/**
 * Which cells are asked for.
 *
 * @param slices what the query restricts the facts to
 * @param limits what the role restricts them to
 */
public record Question(List<Split> splits, List<Slice> slices, List<Slice> limits) {
    List<Slice> conditions() {
        return Stream.concat(slices.stream(), limits.stream()).toList();
    }

    /** The part of it that concerns one dimension. */
    Question within(String dimension) {
        Predicate<Axis> own = axis -> axis.dimension().name().equals(dimension);
        UnaryOperator<List<Slice>> project = all -> all.stream()
                .map(slice -> slice.project(own))
                .filter(slice -> !slice.axes().isEmpty())
                .toList();
        return new Question(
                splits.stream().filter(split -> own.test(split.axis())).toList(),
                project.apply(slices),
                project.apply(limits));
    }

    Question with(Split more) {
        return new Question(Stream.concat(splits.stream(), Stream.of(more)).toList(), slices, limits);
    }

    /** Each axis that it names, and the height of the lowest node that it names there. */
    Map<Axis, Integer> heights() {
        Map<Axis, Integer> heights = new LinkedHashMap<>();
        splits.forEach(split -> heights.merge(split.axis(), split.height(), Math::max));
        for (Slice slice : conditions()) {
            slice.axes()
                    .forEach(axis -> heights.merge(
                            axis, slice.nodes(axis).map(axis::height).max().orElse(0), Math::max));
        }
        return heights;
    }

    /**
     * Answers it for rows whose nodes are known, at {@link #heights}: fills in each cell that a row counts in, and goes
     * on to the last stage. A row with a node that the tree lacks counts in none.
     */
    Stage over(Map<Axis, int[]> nodesOfRows, int[] cell, Stage last) {
        Function<Axis, int[]> nodes = axis -> requireNonNull(nodesOfRows.get(axis));
        Stage stage = last;
        for (int place = 0; place < splits.size(); place++) {
            stage = splits.get(place).spread(nodes.apply(splits.get(place).axis()), cell, place, stage);
        }
        IntPredicate passes = row -> true;
        for (int[] column : nodesOfRows.values()) {
            passes = passes.and(row -> column[row] != MemberTree.NONE);
        }
        for (Slice slice : conditions()) {
            passes = passes.and(slice.matcher(nodes));
        }
        IntPredicate test = passes;
        Stage spread = stage;
        return (row, sign) -> {
            if (test.test(row)) {
                spread.accept(row, sign);
            }
        };
    }
}
