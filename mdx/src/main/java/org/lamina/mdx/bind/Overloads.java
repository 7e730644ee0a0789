package org.lamina.mdx.bind;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Notation;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;

/** Picks the definition of a function that fits a call's arguments best. */
final class Overloads {
    private final Binder binder;
    private final Node.Call call;
    private final Binder.Wanted wanted;
    private final List<FunctionDefinition> named;
    private final List<FunctionDefinition> candidates;

    Overloads(Binder binder, Node.Call call, Binder.Wanted wanted) {
        this.binder = binder;
        this.call = call;
        this.wanted = wanted;
        FunctionTable table = binder.scope().functions();
        List<FunctionDefinition> exact = table.find(call.name(), call.notation());
        // Clients also write a property with parentheses, as in .Members() and .Count().
        named = exact.isEmpty() && call.notation() == Notation.METHOD
                ? table.find(call.name(), Notation.PROPERTY)
                : exact;
        if (named.isEmpty()) {
            throw call.position()
                    .error("There is no " + call.notation().name().toLowerCase(Locale.ROOT) + " " + call.name() + "."
                            + Suggestions.didYouMean(call.name(), table.names(call.notation())));
        }
        candidates = named.stream()
                .filter(each -> each.takes(call.arguments().size()))
                .toList();
    }

    Expr bind() {
        List<Call.Argument> arguments = new ArrayList<>();
        for (Node node : call.arguments()) {
            arguments.add(argument(arguments.size(), node));
        }
        FunctionDefinition best = candidates.stream()
                .filter(each -> cost(each, arguments) < Conversions.IMPOSSIBLE)
                .min(Comparator.comparingLong(each -> cost(each, arguments) + wanted.penalty(each.result())))
                .orElseThrow(() -> mismatch(arguments));
        for (int position = 0; position < arguments.size(); position++) {
            Call.Argument argument = arguments.get(position);
            Parameter parameter = requireNonNull(best.parameter(position));
            Expr expr = argument.expr();
            if (expr != null && parameter.form() == Parameter.Form.CONVERTED) {
                Category nearest = Collections.min(
                        parameter.categories(), Comparator.comparingInt(to -> Conversions.cost(expr, to)));
                arguments.set(
                        position,
                        new Call.Argument(
                                argument.node(),
                                binder.convert(expr, nearest, argument.node()),
                                null,
                                expr.category()));
            }
        }
        return best.binding().apply(new Call(binder, best, arguments, call.position(), wanted));
    }

    private Call.Argument argument(int position, Node node) {
        List<Parameter> parameters = (candidates.isEmpty() ? named : candidates)
                .stream()
                        .map(each -> each.parameter(position))
                        .filter(Objects::nonNull)
                        .toList();
        if (node instanceof Node.Omitted
                || parameters.stream().anyMatch(each -> each.form() == Parameter.Form.WRITTEN)) {
            return new Call.Argument(node, null, null);
        }
        if (node instanceof Node.Path path
                && path.segments().size() == 1
                && path.segments().get(0).isBare()) {
            String word = path.segments().get(0).name().toUpperCase(Locale.ROOT);
            List<String> symbols = parameters.stream()
                    .flatMap(each -> each.symbols().stream())
                    .distinct()
                    .toList();
            if (symbols.contains(word)) {
                return new Call.Argument(node, null, word);
            }
            if (!symbols.isEmpty()
                    && parameters.stream().allMatch(each -> each.categories().isEmpty())) {
                throw node.position()
                        .error(call.name() + " takes " + String.join(" or ", symbols) + " here, not " + word + ".");
            }
        }
        return new Call.Argument(node, binder.bind(node, wantedOf(parameters)), null);
    }

    /** Where a set and a scalar both fit, as beside {@code *}, what is wanted of the call decides. */
    private Binder.Wanted wantedOf(List<Parameter> parameters) {
        List<Category> categories =
                parameters.stream().flatMap(each -> each.categories().stream()).toList();
        boolean set = categories.contains(Category.SET);
        boolean scalar = categories.stream().anyMatch(Category::isScalar);
        if ((set && scalar) || categories.isEmpty()) {
            return wanted;
        }
        if (set) {
            return Binder.Wanted.SET;
        }
        return categories.stream().allMatch(Category::isScalar) ? Binder.Wanted.SCALAR : Binder.Wanted.ANY;
    }

    private static long cost(FunctionDefinition definition, List<Call.Argument> arguments) {
        long cost = 0;
        for (int position = 0; position < arguments.size(); position++) {
            cost += cost(requireNonNull(definition.parameter(position)), arguments.get(position));
        }
        return cost;
    }

    private static int cost(Parameter parameter, Call.Argument argument) {
        Expr expr = argument.expr();
        if (expr != null && parameter.form() == Parameter.Form.CONVERTED) {
            return parameter.categories().stream()
                    .mapToInt(to -> Conversions.cost(expr, to))
                    .min()
                    .orElse(Conversions.IMPOSSIBLE);
        }
        boolean fits = argument.symbol() == null
                ? parameter.isOptional() || !(argument.node() instanceof Node.Omitted)
                : parameter.symbols().contains(argument.symbol());
        return fits ? 0 : Conversions.IMPOSSIBLE;
    }

    private LaminaException mismatch(List<Call.Argument> arguments) {
        List<String> given = arguments.stream()
                .map(each -> each.expr() == null
                        ? Objects.requireNonNullElse(each.symbol(), "")
                        : each.expr().category().toString())
                .toList();
        return call.position()
                .error(FunctionTable.syntax(call.notation(), call.name(), given) + " is not defined. It takes "
                        + named.stream().map(FunctionDefinition::syntax).collect(Collectors.joining(" or ")) + ".");
    }
}
