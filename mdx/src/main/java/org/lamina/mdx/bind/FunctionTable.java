package org.lamina.mdx.bind;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.syntax.Notation;

/** Functions and operators by name. Each is given with the list of its {@link Parameter}s as text. */
public final class FunctionTable {
    private final SortedMap<String, List<FunctionDefinition>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public void function(
            String name, String parameters, Category result, String description, Function<Call, Expr> binding) {
        define(Notation.FUNCTION, name, parameters, result, description, binding);
    }

    public void property(
            String name, String target, Category result, String description, Function<Call, Expr> binding) {
        define(Notation.PROPERTY, name, target, result, description, binding);
    }

    /** The first parameter is what it is called on. */
    public void method(
            String name, String parameters, Category result, String description, Function<Call, Expr> binding) {
        define(Notation.METHOD, name, parameters, result, description, binding);
    }

    public void infix(
            String name, String parameters, Category result, String description, Function<Call, Expr> binding) {
        define(Notation.INFIX, name, parameters, result, description, binding);
    }

    public void define(
            Notation notation,
            String name,
            String parameters,
            Category result,
            String description,
            Function<Call, Expr> binding) {
        List<String> each = Splitter.on(", ").omitEmptyStrings().splitToList(parameters);
        byName.computeIfAbsent(name, _ -> new ArrayList<>())
                .add(new FunctionDefinition(
                        name,
                        notation,
                        syntax(notation, name, each),
                        each.stream().map(Parameter::parse).toList(),
                        result,
                        description,
                        binding));
    }

    /** By name. */
    public List<FunctionDefinition> all() {
        return byName.values().stream().flatMap(List::stream).toList();
    }

    List<FunctionDefinition> find(String name, Notation notation) {
        return byName.getOrDefault(name, List.of()).stream()
                .filter(each -> each.notation() == notation)
                .toList();
    }

    List<String> names(Notation notation) {
        return all().stream()
                .filter(each -> each.notation() == notation)
                .map(FunctionDefinition::name)
                .toList();
    }

    /** A call as it is written, with the given texts for its arguments. */
    static String syntax(Notation notation, String name, List<String> arguments) {
        String all = String.join(", ", arguments);
        return switch (notation) {
            case FUNCTION -> name + "(" + all + ")";
            case PROPERTY -> all + "." + name;
            case METHOD ->
                arguments.get(0) + "." + name + "(" + String.join(", ", arguments.subList(1, arguments.size())) + ")";
            case INFIX -> String.join(" " + name + " ", arguments);
            case PREFIX -> name + " " + all;
            case POSTFIX -> all + " " + name;
            case SPECIAL -> name.length() == 2 ? name.charAt(0) + all + name.charAt(1) : "CASE " + all + " END";
        };
    }
}
