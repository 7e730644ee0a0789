package org.lamina.mdx.function;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.Sparsity;
import org.lamina.mdx.scalar.ScalarFunction;
import org.lamina.mdx.scalar.ScalarFunctions;
import org.lamina.mdx.scalar.ScalarType;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Notation;

/** Puts the Visual Basic and Excel functions into the table, and Cast. */
final class ScalarCalls {
    private static final List<String> CAST_TYPES = List.of("NUMERIC", "INTEGER", "STRING", "BOOLEAN");

    private ScalarCalls() {}

    static void define(FunctionTable table) {
        for (ScalarFunction function : ScalarFunctions.all()) {
            String parameters = IntStream.range(0, function.parameters().size())
                    .mapToObj(position -> parameter(function.parameters().get(position))
                            + (position < function.required() ? "" : "?"))
                    .collect(Collectors.joining(", "));
            table.function(
                    function.name(),
                    parameters,
                    Category.valueOf(function.result().name()),
                    function.description(),
                    call -> bind(call, function));
        }
        table.function(
                "Cast",
                "value, " + String.join("|", CAST_TYPES),
                Category.VALUE,
                "Cast(value AS type): the value as that type.",
                ScalarCalls::cast);
    }

    /** The number that text spells. */
    static Number parse(Call call, String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException notANumber) {
            throw call.error("'" + text + "' is not a number.");
        }
    }

    private static Category parameter(ScalarType type) {
        return type == ScalarType.INTEGER ? Category.NUMBER : Category.valueOf(type.name());
    }

    private static ScalarExpr bind(Call call, ScalarFunction function) {
        if (!IntStream.range(0, call.count()).allMatch(call::has)) {
            throw call.error("Only the last arguments of " + function.name() + " can be left out.");
        }
        List<ScalarExpr> arguments =
                IntStream.range(0, call.count()).mapToObj(call::scalar).toList();
        boolean heedsCase = call.space().followsMondrian();
        LocalDateTime now = call.evaluation().now();
        return call.toScalar(block -> {
                    List<Scalars> columns = arguments.stream()
                            .map(argument -> argument.evaluate(block))
                            .toList();
                    List<@Nullable Object> values = new ArrayList<>();
                    return Scalars.of(block.size(), row -> {
                        values.clear();
                        columns.forEach(column -> values.add(column.value(row)));
                        return function.apply(values, now, heedsCase);
                    });
                })
                .withSparsity(function.seesNull() ? Sparsity.UNKNOWN : Sparsity.allOf(arguments))
                .shared();
    }

    private static ScalarExpr cast(Call call) {
        ScalarExpr operand = call.scalar(0);
        String type = call.symbol(1, "");
        Category category = switch (type) {
            case "STRING" -> Category.TEXT;
            case "BOOLEAN" -> Category.LOGICAL;
            default -> type.equals("INTEGER") ? Category.INTEGER : Category.NUMBER;
        };
        return new ScalarExpr(category, call.reads(), block -> {
                    Scalars values = operand.evaluate(block);
                    return Scalars.of(block.size(), row -> values.isEmpty(row) ? null : cast(call, type, values, row));
                })
                .withSparsity(Sparsity.anyOf(List.of(operand)));
    }

    /** Mondrian holds cells and the results of operators as doubles, and writes them as Java does: 2.0. */
    private static boolean isDoubleToMondrian(Call call, Number number) {
        boolean ofOperator = call.node(0) instanceof Node.Call inner
                && (inner.notation() == Notation.INFIX || inner.notation() == Notation.PREFIX);
        boolean ofCell = call.wasGiven(0, Category.MEMBER) || call.wasGiven(0, Category.TUPLE);
        return call.space().followsMondrian()
                && !(call.node(0) instanceof Node.Literal)
                && (ofOperator || ofCell || !(number instanceof Long));
    }

    private static Object cast(Call call, String type, Scalars values, int row) {
        return switch (type) {
            case "STRING" ->
                values.value(row) instanceof Number number && isDoubleToMondrian(call, number)
                        ? Double.toString(number.doubleValue())
                        : values.text(row);
            case "BOOLEAN" ->
                values.isObject(row) ? values.text(row).strip().equalsIgnoreCase("true") : values.isTrue(row);
            default -> {
                double number =
                        values.isObject(row) ? parse(call, values.text(row)).doubleValue() : values.number(row);
                if (type.equals("INTEGER") && !(Math.abs(number) < (double) Long.MAX_VALUE)) {
                    throw call.error(number + " does not fit an integer.");
                }
                yield type.equals("INTEGER") ? (Object) (long) number : (Object) number;
            }
        };
    }
}
