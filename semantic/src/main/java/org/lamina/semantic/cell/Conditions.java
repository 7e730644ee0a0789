package org.lamina.semantic.cell;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.model.cube.Cube;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.semantic.member.MemberTree;

/** Turns slices into conditions on the keys of a part's facts. */
final class Conditions {
    private Conditions() {}

    static Expression of(Slice slice, Cube part) {
        Slice fewest = slice.axes().size() == 1 ? coarsest(slice) : slice;
        Map<IntList, Set<List<@Nullable Object>>> byHeights = new LinkedHashMap<>();
        for (IntList tuple : fewest.tuples()) {
            List<List<Integer>> keyed = IntStream.range(0, tuple.size())
                    .mapToObj(place -> keyedNodes(slice.axes().get(place), tuple.getInt(place)))
                    .toList();
            for (List<Integer> nodes : Lists.cartesianProduct(keyed)) {
                IntList heights = new IntArrayList();
                List<@Nullable Object> keys = new ArrayList<>();
                for (int place = 0; place < nodes.size(); place++) {
                    Axis axis = slice.axes().get(place);
                    heights.add(axis.height(nodes.get(place)));
                    if (nodes.get(place) != MemberTree.ROOT) {
                        keys.addAll(axis.tree().keys(nodes.get(place)));
                    }
                }
                byHeights.computeIfAbsent(heights, _ -> new LinkedHashSet<>()).add(keys);
            }
        }
        List<Expression> alternatives = new ArrayList<>();
        byHeights.forEach((heights, keys) -> alternatives.add(in(
                IntStream.range(0, heights.size())
                        .boxed()
                        .flatMap(place -> slice.axes().get(place).keysIn(part, heights.getInt(place)).stream())
                        .toList(),
                keys)));
        return alternatives.contains(Expressions.TRUE) ? Expressions.TRUE : Expressions.or(alternatives);
    }

    /** The nodes whose keys the facts under a node have. */
    private static List<Integer> keyedNodes(Axis axis, int node) {
        if (node > MemberTree.ROOT && axis.hierarchy().isParentChild()) {
            return IntStream.range(node, axis.tree().end(node)).boxed().toList();
        }
        return List.of(node < 0 ? ~node : node);
    }

    /** Drops nodes that lie under others, and puts a parent for all its children, so that coarser aggregates fit. */
    private static Slice coarsest(Slice slice) {
        Axis axis = slice.axes().get(0);
        if (slice.nodes(axis).allMatch(node -> node == MemberTree.ROOT)) {
            return slice;
        }
        MemberTree tree = axis.tree();
        IntArrayList kept = new IntArrayList();
        for (int node : slice.nodes(axis).filter(node -> node >= 0).sorted().toArray()) {
            if (kept.isEmpty() || node >= tree.end(kept.topInt())) {
                kept.push(node);
                boolean merged = !tree.isParentChild();
                while (merged) {
                    merged = mergeLastSiblings(kept, tree);
                }
            }
        }
        return Slice.of(
                axis, IntStream.concat(kept.intStream(), slice.nodes(axis).filter(node -> node < 0)));
    }

    private static boolean mergeLastSiblings(IntArrayList kept, MemberTree tree) {
        int parent = tree.parent(kept.topInt());
        if (kept.topInt() == MemberTree.ROOT || tree.end(kept.topInt()) != tree.end(parent)) {
            return false;
        }
        int first = kept.size() - 1;
        while (kept.getInt(first) != parent + 1) {
            if (first == 0 || tree.end(kept.getInt(first - 1)) != kept.getInt(first)) {
                return false;
            }
            first--;
        }
        kept.size(first);
        kept.push(parent);
        return true;
    }

    /** The engine is quickest at a test of one column, so each column gets one, and whole tuples only if they must. */
    private static Expression in(List<Expression> operands, Set<List<@Nullable Object>> tuples) {
        Map<Set<String>, List<Integer>> byColumn = new LinkedHashMap<>();
        for (int place = 0; place < operands.size(); place++) {
            Set<String> columns = operands.get(place).inputs().stream()
                    .map(input -> input.path().first())
                    .collect(Collectors.toSet());
            byColumn.computeIfAbsent(columns, _ -> new ArrayList<>()).add(place);
        }
        List<Expression> tests = new ArrayList<>();
        long product = 1;
        for (List<Integer> places : byColumn.values()) {
            Set<List<@Nullable Object>> parts = new LinkedHashSet<>();
            for (List<@Nullable Object> tuple : tuples) {
                List<@Nullable Object> part = new ArrayList<>();
                places.forEach(place -> part.add(tuple.get(place)));
                parts.add(part);
            }
            tests.add(new Expression.In(places.stream().map(operands::get).toList(), List.copyOf(parts)));
            product = LongMath.saturatedMultiply(product, parts.size());
        }
        if (product != tuples.size()) {
            tests.add(new Expression.In(operands, List.copyOf(tuples)));
        }
        return Expressions.and(tests);
    }
}
