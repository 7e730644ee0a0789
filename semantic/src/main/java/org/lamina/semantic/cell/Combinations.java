package org.lamina.semantic.cell;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Level;
import org.lamina.model.expression.Expression;
import org.lamina.semantic.member.Batch;
import org.lamina.semantic.member.DimensionRows;
import org.lamina.semantic.member.TreeReader;

/** The combinations of one dimension's nodes that its rows have, whether or not they have facts. */
public final class Combinations {
    private final Question question;
    private final Queries queries;
    private final Map<Axis, Integer> heights;
    private final TupleIndex found;

    private Combinations(Question question, Queries queries) {
        this.question = question;
        this.queries = queries;
        this.heights = question.heights();
        this.found = new TupleIndex(question.splits().size(), queries.newBudget());
    }

    /** What the question says of other dimensions is ignored. */
    public static Block of(String dimension, Question question, Queries queries) {
        return new Combinations(question.within(dimension), queries).read();
    }

    /** For each axis, the node of each row of a batch that has a column for each expression. */
    static Map<Axis, int[]> nodes(Map<Axis, List<Expression>> keys, List<Expression> expressions, Batch batch) {
        Map<Axis, int[]> nodes = new LinkedHashMap<>();
        keys.forEach((axis, own) -> nodes.put(
                axis,
                axis.nodes(
                        batch.rows(),
                        own.stream()
                                .map(key -> batch.columns().get(expressions.indexOf(key)))
                                .toList())));
        return nodes;
    }

    private Block read() {
        List<Axis> named =
                heights.keySet().stream().filter(axis -> height(axis) > 0).toList();
        if (named.size() <= 1) {
            int[] own = named.isEmpty() ? new int[1] : named.get(0).tree().nodesAt(height(named.get(0)));
            add(own.length, Maps.toMap(heights.keySet(), axis -> named.contains(axis) ? own : new int[own.length]));
        } else if (named.stream().allMatch(axis -> axis.hierarchy().calendar().isPresent())) {
            readDays(named.get(0));
        } else {
            named.get(0).sources().forEach(this::readRows);
        }
        return new Block(found.size(), found.columns(), List.of());
    }

    private void readDays(Axis first) {
        for (int year : first.tree().nodesAt(1)) {
            List<LocalDate> days = first.tree().key(year) instanceof Long number
                    ? first.hierarchy().calendar().orElseThrow().days(number)
                    : List.of();
            if (days.isEmpty()) {
                add(
                        1,
                        Maps.toMap(
                                heights.keySet(),
                                axis -> axis.nodes(
                                        1,
                                        Batch.ofNulls(keys(axis, axis.dimension()))
                                                .columns())));
            } else {
                add(
                        days.size(),
                        Maps.toMap(
                                heights.keySet(),
                                axis -> axis.nodes(
                                        days.size(),
                                        axis.hierarchy()
                                                .calendar()
                                                .map(calendar -> TreeReader.keys(calendar, height(axis), days))
                                                .orElse(List.of()))));
            }
        }
    }

    private void readRows(DimensionRows source) {
        if (heights.keySet().stream()
                .anyMatch(axis -> axis.levelsIn(source.dimension()).size() < height(axis))) {
            return;
        }
        Map<Axis, List<Expression>> keys = Maps.toMap(heights.keySet(), axis -> keys(axis, source.dimension()));
        List<Expression> all = keys.values().stream().flatMap(List::stream).toList();
        Batch batch = source.distinct(all);
        add(batch.rows(), nodes(keys, all, batch));
        if (source.hasStrays()) {
            add(1, nodes(keys, all, Batch.ofNulls(all)));
        }
    }

    private List<Expression> keys(Axis axis, Dimension version) {
        return axis.levelsIn(version).stream()
                .limit(height(axis))
                .map(Level::key)
                .toList();
    }

    private int height(Axis axis) {
        return requireNonNull(heights.get(axis));
    }

    private void add(int rows, Map<Axis, int[]> nodes) {
        int[] cell = new int[question.splits().size()];
        queries.feed(rows, question.over(nodes, cell, (row, sign) -> found.add(cell)));
    }
}
