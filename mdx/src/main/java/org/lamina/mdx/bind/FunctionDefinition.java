package org.lamina.mdx.bind;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.syntax.Notation;

/** One way to call a function or operator. */
public record FunctionDefinition(
        String name,
        Notation notation,
        String syntax,
        List<Parameter> parameters,
        Category result,
        String description,
        Function<Call, Expr> binding) {
    /** Null past the last one. */
    @Nullable
    Parameter parameter(int position) {
        if (position < parameters.size()) {
            return parameters.get(position);
        }
        Parameter last = Iterables.getLast(parameters, null);
        return last != null && last.repeats() ? last : null;
    }

    public boolean takes(int arguments) {
        return (arguments == 0 || parameter(arguments - 1) != null)
                && parameters.stream().skip(arguments).allMatch(Parameter::isOptional);
    }
}
