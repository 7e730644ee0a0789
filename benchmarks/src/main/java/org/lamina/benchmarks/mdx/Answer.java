package org.lamina.benchmarks.mdx;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What a server said to a query.
 *
 * @param axes each a list of tuples, and each tuple the unique names of its members
 * @param cells by ordinal, less the empty ones: a Double, a String or {@link #FAILED_CELL}
 */
public record Answer(Optional<String> fault, List<List<List<String>>> axes, SortedMap<Integer, Object> cells) {
    static final String FAILED_CELL = "#ERROR";

    /** One server may add in doubles what another adds exactly. */
    private static final double TOLERANCE = 1e-9;

    /** The first way in which the other answer differs. Two faults are alike whatever they say. */
    public Optional<String> difference(Answer other) {
        if (fault.isPresent() || other.fault.isPresent()) {
            return fault.isPresent() && other.fault.isPresent()
                    ? Optional.empty()
                    : against("the reply", fault.orElse("an answer"), other.fault.orElse("an answer"));
        }
        if (axes.size() != other.axes.size()) {
            return against("the number of axes", axes.size(), other.axes.size());
        }
        for (int axis = 0; axis < axes.size(); axis++) {
            List<List<String>> ours = axes.get(axis);
            List<List<String>> theirs = other.axes.get(axis);
            for (int position = 0; position < Math.max(ours.size(), theirs.size()); position++) {
                Object one = Iterables.get(ours, position, null);
                Object another = Iterables.get(theirs, position, null);
                if (!Objects.equals(one, another)) {
                    return against("axis " + axis + ", position " + position, one, another);
                }
            }
        }
        return Sets.union(cells.keySet(), other.cells.keySet()).stream()
                .filter(ordinal -> !isSame(cells.get(ordinal), other.cells.get(ordinal)))
                .min(Comparator.naturalOrder())
                .flatMap(ordinal -> against("cell " + ordinal, cells.get(ordinal), other.cells.get(ordinal)));
    }

    private static boolean isSame(@Nullable Object one, @Nullable Object other) {
        if (one instanceof Double left
                && other instanceof Double right
                && Double.isFinite(left)
                && Double.isFinite(right)) {
            return Math.abs(left - right) <= TOLERANCE * Math.max(1, Math.abs(left));
        }
        return Objects.equals(one, other);
    }

    private static Optional<String> against(String place, @Nullable Object one, @Nullable Object other) {
        return Optional.of(
                place + ": " + Objects.toString(one, "nothing") + " against " + Objects.toString(other, "nothing"));
    }
}
