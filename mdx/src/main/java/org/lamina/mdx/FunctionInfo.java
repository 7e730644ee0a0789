package org.lamina.mdx;

import java.util.List;

/**
 * One way to call a function or operator. Types are named Set, Tuple, Member, Level, Hierarchy, Dimension, Numeric
 * Expression, String, Logical Expression, DateTime, Value and Symbol.
 *
 * @param syntax as the manual shows it, such as {@code Head(set, number?)}
 */
public record FunctionInfo(String name, String syntax, String description, List<String> parameters, String result) {
    public FunctionInfo {
        parameters = List.copyOf(parameters);
    }
}
