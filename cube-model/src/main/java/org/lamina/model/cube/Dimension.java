package org.lamina.model.cube;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expression.Call;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;

/**
 * One way to slice a cube.
 *
 * @param via the references that lead from the facts, or from the bridge, to the dimension's table; empty for a
 *     dimension on their own columns
 */
public record Dimension(
        String name,
        Presentation presentation,
        Optional<Bridge> bridge,
        List<String> via,
        List<Hierarchy> hierarchies) {
    public Dimension {
        via = List.copyOf(via);
        hierarchies = List.copyOf(hierarchies);
    }

    public boolean isTime() {
        return hierarchies.stream()
                .flatMap(hierarchy -> hierarchy.levels().stream())
                .anyMatch(level -> level.period() != Level.Period.NONE);
    }

    public Optional<Hierarchy> hierarchy(String hierarchyName) {
        return hierarchies.stream()
                .filter(hierarchy -> hierarchy.name().equals(hierarchyName))
                .findFirst();
    }

    /** The facts' own columns that decide which members a fact belongs to, or that describe those. */
    public Set<String> factColumns() {
        if (bridge.isEmpty() && !via.isEmpty()) {
            return Set.of(via.getFirst());
        }
        Stream<Expression> read = bridge.map(found -> Stream.of(found.factKey()))
                .orElseGet(() -> hierarchies.stream()
                        .flatMap(hierarchy -> hierarchy.levels().stream())
                        .flatMap(Level::expressions));
        return read.flatMap(expression -> expression.inputs().stream())
                .map(input -> input.path().first())
                .collect(Collectors.toSet());
    }

    /** An expression over the dimension's table as the facts or the bridge see it: NULL where no row matches. */
    public Expression onFacts(Expression expression) {
        Expression reached = expression.through(via);
        if (via.isEmpty() || (!expression.inputs().isEmpty() && keepsNull(expression))) {
            return reached;
        }
        Expression matched = new Expression.Matched(new ColumnPath(via));
        return Expressions.call(Operator.CASE, matched, reached, new Expression.Literal(null, reached.type()));
    }

    private static boolean keepsNull(Expression expression) {
        if (expression instanceof Call call) {
            return switch (call.operator()) {
                case CASE, IS_NULL, AND, OR -> false;
                default -> call.operands().stream().allMatch(Dimension::keepsNull);
            };
        }
        return expression instanceof Expression.ColumnValue || expression instanceof Expression.Literal;
    }
}
