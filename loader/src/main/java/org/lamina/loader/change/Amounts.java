package org.lamina.loader.change;

import com.google.common.collect.Sets;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.model.Model;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Measure;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Column;
import org.lamina.model.table.Table;

/** Finds the columns whose negation offsets a row in every sum. In {@code price * quantity}, that is one of the two. */
final class Amounts {
    private static final int MOST_FACTORS = 16;
    // What negating some columns does to an expression. Zero has both effects; most expressions have neither.
    private static final int KEEPS = 1;
    private static final int NEGATES = 2;

    private Amounts() {}

    static Set<String> of(Model model, Table table) {
        List<Cube> cubes = model.cubes().stream()
                .filter(cube -> cube.fact().equals(table.name()))
                .toList();
        List<Measure.Stored> sums = cubes.stream()
                .flatMap(cube -> cube.storedMeasures().stream())
                .filter(measure -> measure.aggregation().aggregator() == Aggregator.SUM)
                .toList();
        Set<String> levels = levelColumns(cubes);
        Set<String> amounts = new HashSet<>();
        Set<String> factors = new LinkedHashSet<>();
        for (Column column : table.columns()) {
            if (!column.type().isNumeric() || identifies(model, table, column.name())) {
                continue;
            }
            Expression value = model.tables().value(table, ColumnPath.of(column.name()));
            if (sums.stream().anyMatch(sum -> argument(sum).equals(value))) {
                amounts.add(column.name());
            } else if (sums.stream().anyMatch(sum -> argument(sum).inputs().contains(value))) {
                factors.add(column.name());
            } else if (!levels.contains(column.name())
                    && (sums.isEmpty() || !column.type().isWhole())) {
                amounts.add(column.name());
            }
        }
        factors.removeAll(levels);
        return withFactors(table, sums, amounts, factors);
    }

    /** Adds as many of the factors as leaves every sum negated. */
    private static Set<String> withFactors(
            Table table, List<Measure.Stored> sums, Set<String> amounts, Set<String> factors) {
        int fewest = factors.size() > MOST_FACTORS ? factors.size() : 0;
        for (int size = factors.size(); size >= fewest; size--) {
            for (Set<String> chosen : Sets.combinations(factors, size)) {
                Set<String> negated = Sets.union(amounts, chosen);
                if (!negated.isEmpty() && sums.stream().allMatch(sum -> negates(negated, sum))) {
                    return Set.copyOf(negated);
                }
            }
        }
        String why = sums.stream()
                .filter(sum -> !negates(Sets.union(amounts, factors), sum))
                .findFirst()
                .map(sum -> "no change of signs offsets the measure '" + sum.name() + "' along with the other sums")
                .orElse("it has no amounts");
        throw new LaminaException(
                ErrorCode.INVALID_REQUEST, "Rows of table " + table.name() + " cannot be reversed: " + why + ".");
    }

    private static boolean identifies(Model model, Table table, String column) {
        return table.key().contains(column)
                || table.reference(column).isPresent()
                || model.tables().referencedColumns(table).contains(column);
    }

    private static Set<String> levelColumns(List<Cube> cubes) {
        return cubes.stream()
                .flatMap(cube -> cube.dimensions().stream())
                .filter(dimension -> dimension.via().isEmpty())
                .flatMap(dimension -> dimension.hierarchies().stream())
                .flatMap(hierarchy -> hierarchy.levels().stream())
                .flatMap(level -> level.key().inputs().stream())
                .map(input -> input.path().first())
                .collect(Collectors.toSet());
    }

    private static Expression argument(Measure.Stored sum) {
        return sum.aggregation().argument();
    }

    private static boolean negates(Set<String> columns, Measure.Stored sum) {
        return (effect(columns, argument(sum)) & NEGATES) != 0;
    }

    private static int effect(Set<String> columns, Expression expression) {
        if (expression instanceof Expression.ColumnValue column) {
            return columns.contains(column.path().first()) ? NEGATES : KEEPS;
        }
        if (expression instanceof Expression.Literal literal) {
            boolean zero =
                    literal.value() == null || (literal.value() instanceof Number number && number.doubleValue() == 0);
            return zero ? KEEPS | NEGATES : KEEPS;
        }
        int[] operands = expression.operands().stream()
                .mapToInt(operand -> effect(columns, operand))
                .toArray();
        int shared = IntStream.of(operands).reduce(KEEPS | NEGATES, (left, right) -> left & right);
        if (!(expression instanceof Expression.Call call)) {
            return shared & KEEPS;
        }
        return switch (call.operator()) {
            case ADD, SUBTRACT, NEGATE, CAST -> shared;
            case MULTIPLY, DIVIDE -> IntStream.of(operands).reduce(KEEPS, Amounts::effectOnProduct);
            case ROUND -> operands[0];
            case CASE -> effectOnCase(operands);
            default -> shared & KEEPS;
        };
    }

    private static int effectOnProduct(int left, int right) {
        int opposite = ((right & KEEPS) != 0 ? NEGATES : 0) | ((right & NEGATES) != 0 ? KEEPS : 0);
        return ((left & KEEPS) != 0 ? right : 0) | ((left & NEGATES) != 0 ? opposite : 0);
    }

    private static int effectOnCase(int[] operands) {
        int effect = operands[operands.length - 1];
        for (int condition = 0; condition < operands.length - 1; condition += 2) {
            effect &= (operands[condition] & KEEPS) == 0 ? 0 : operands[condition + 1];
        }
        return effect;
    }
}
