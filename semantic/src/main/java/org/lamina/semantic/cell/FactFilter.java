package org.lamina.semantic.cell;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Dimension;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;

/** The condition that a question puts on the facts of one part. */
final class FactFilter {
    private static final int MOST_LISTED_KEYS = 4096;
    private static final int SMALL_SHARE = 16;

    private final Cube part;
    private final Question question;
    private final Queries queries;
    private final Map<String, BridgeCells> bridges = new LinkedHashMap<>();
    /** The question, less the slices that tie a many-to-many dimension to another. */
    private final Question untied;

    private final List<Slice> tied;

    /** The facts have to reach every node of the question. */
    FactFilter(Cube part, Question question, Queries queries) {
        this.part = part;
        this.question = question;
        this.queries = queries;
        this.tied = question.slices().stream().filter(this::isTied).toList();
        this.untied = new Question(
                question.splits(),
                question.slices().stream().filter(slice -> !isTied(slice)).toList(),
                question.limits());
        for (Dimension dimension : part.dimensions()) {
            if (dimension.bridge().isPresent()
                    && !untied.within(dimension.name()).heights().isEmpty()) {
                bridges.put(
                        dimension.name(), new BridgeCells(part, dimension, untied.within(dimension.name()), queries));
            }
        }
    }

    BridgeCells bridge(String dimension) {
        return requireNonNull(bridges.get(dimension));
    }

    Expression condition() {
        List<Expression> conditions = new ArrayList<>();
        Stream.concat(untied.conditions().stream(), question.splits().stream().flatMap(FactFilter::wanted))
                .filter(slice -> !slice.axes().get(0).isBridgedIn(part))
                .forEach(slice -> conditions.add(Conditions.of(slice, part)));
        bridges.values().forEach(bridge -> conditions.add(bridge.condition()));
        tied.forEach(slice -> conditions.add(tiedCondition(slice)));
        return Expressions.and(conditions);
    }

    private static Stream<Slice> wanted(Split split) {
        return split.wanted().stream()
                .filter(nodes -> split.height() == 0
                        || isWorthListing(
                                keyCount(split, nodes), split.axis().tree().countAt(split.height())))
                .map(nodes -> Slice.of(split.axis(), nodes.intStream()));
    }

    /** Whether a list of some keys makes a cheaper filter than dropping the other groups afterwards. */
    static boolean isWorthListing(long keys, int ofAll) {
        return keys <= MOST_LISTED_KEYS || keys <= ofAll / SMALL_SHARE;
    }

    /** In a parent-child hierarchy, a node is listed with its descendants. */
    private static long keyCount(Split split, IntSet nodes) {
        return split.rollsUp()
                ? nodes.intStream()
                        .mapToLong(node -> node < 0 ? 1 : split.axis().tree().end(node) - node)
                        .sum()
                : nodes.size();
    }

    private boolean isTied(Slice slice) {
        return slice.axes().stream().anyMatch(axis -> axis.isBridgedIn(part))
                && slice.axes().stream()
                                .map(axis -> axis.dimension().name())
                                .distinct()
                                .count()
                        > 1;
    }

    /** One alternative for each combination of a many-to-many dimension's nodes. */
    private Expression tiedCondition(Slice slice) {
        Optional<Axis> bridged =
                slice.axes().stream().filter(axis -> axis.isBridgedIn(part)).findFirst();
        if (bridged.isEmpty()) {
            return Conditions.of(slice, part);
        }
        Dimension dimension = bridged.get().dimensionIn(part).orElseThrow();
        Question own = untied.within(dimension.name());
        if (own.splits().stream().anyMatch(split -> split.height() > 0)) {
            throw new LaminaException(
                    ErrorCode.INVALID_QUERY,
                    "Many-to-many dimension " + dimension.name()
                            + " cannot be on an axis while a set of tuples ties it to"
                            + " another dimension. Filter the two with a set each.");
        }
        Predicate<Axis> inside = axis -> axis.dimension().name().equals(dimension.name());
        Map<Slice, Set<IntList>> groups = new LinkedHashMap<>();
        for (IntList tuple : slice.tuples()) {
            groups.computeIfAbsent(slice.with(Set.of(tuple)).project(inside), _ -> new LinkedHashSet<>())
                    .add(tuple);
        }
        List<Expression> alternatives = new ArrayList<>();
        groups.forEach((members, tuples) -> alternatives.add(Expressions.and(List.of(
                new BridgeCells(part, dimension, new Question(List.of(), List.of(members), own.conditions()), queries)
                        .condition(),
                tiedCondition(slice.with(tuples).project(inside.negate()))))));
        return Expressions.or(alternatives);
    }
}
