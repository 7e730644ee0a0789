package org.lamina.semantic.cell;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.semantic.member.MemberTree;

/**
 * The facts under any of some tuples of nodes. The complement of a node stands for its own facts alone.
 *
 * @param narrows whether operators apply past these nodes, up to those at which the cell stands
 */
public record Slice(List<Axis> axes, Set<IntList> tuples, boolean narrows) {
    public static Slice of(Axis axis, IntStream nodes) {
        return new Slice(
                List.of(axis), nodes.mapToObj(IntList::of).collect(Collectors.toCollection(LinkedHashSet::new)), false);
    }

    Slice with(Set<IntList> others) {
        return new Slice(axes, others, narrows);
    }

    /** The same tuples, less the other axes. */
    Slice project(Predicate<Axis> keep) {
        List<Axis> kept = axes.stream().filter(keep).toList();
        if (kept.size() == axes.size()) {
            return this;
        }
        int[] places = kept.stream().mapToInt(axes::indexOf).toArray();
        Set<IntList> projected = new LinkedHashSet<>();
        tuples.forEach(
                tuple -> projected.add(IntArrayList.toList(Arrays.stream(places).map(tuple::getInt))));
        return new Slice(kept, projected, narrows);
    }

    /** Slices that together mean the same: an axis that is crossed with all the rest gets its own. */
    Stream<Slice> factors() {
        for (Axis axis : axes.size() > 1 ? axes : List.<Axis>of()) {
            Slice alone = project(axis::equals);
            Slice rest = project(other -> other != axis);
            if ((long) alone.tuples.size() * rest.tuples.size() == tuples.size()) {
                return Stream.concat(Stream.of(alone), rest.factors());
            }
        }
        return Stream.of(this);
    }

    IntStream nodes(Axis axis) {
        int place = axes.indexOf(axis);
        return place < 0 ? IntStream.empty() : tuples.stream().mapToInt(tuple -> tuple.getInt(place));
    }

    /** Tests rows, whose nodes are no higher than this slice's. */
    IntPredicate matcher(Function<Axis, int[]> nodesOfRows) {
        List<int[]> columns = axes.stream().map(nodesOfRows).toList();
        IntList probe = IntArrayList.wrap(new int[axes.size()]);
        return row -> matches(columns, row, probe, 0);
    }

    private boolean matches(List<int[]> columns, int row, IntList probe, int place) {
        if (place == axes.size()) {
            return tuples.contains(probe);
        }
        int own = columns.get(place)[row];
        for (int node = own; ; node = axes.get(place).tree().parent(node)) {
            probe.set(place, node);
            if (matches(columns, row, probe, place + 1)) {
                return true;
            }
            if (node == MemberTree.ROOT) {
                probe.set(place, ~own);
                return axes.get(place).hierarchy().isParentChild() && matches(columns, row, probe, place + 1);
            }
        }
    }
}
