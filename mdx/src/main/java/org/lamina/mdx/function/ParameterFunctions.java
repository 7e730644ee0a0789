package org.lamina.mdx.function;

import java.util.Optional;
import org.lamina.mdx.bind.Binder;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.bind.Parameters;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.syntax.Node;
import org.lamina.model.error.Suggestions;
import org.lamina.model.type.Values;

/** Values that come with a statement. One for a member or a set is text that may hold only names. */
final class ParameterFunctions {
    private ParameterFunctions() {}

    static void define(FunctionTable table) {
        table.function(
                "Parameter",
                "text, NUMERIC|INTEGER|STRING|hierarchy, word, text?",
                Category.VALUE,
                "The value given for a name, or else a default. Its type is a number, text, or the members of a hierarchy; a description may follow.",
                ParameterFunctions::parameter);
        table.function(
                "ParamRef",
                "text",
                Category.VALUE,
                "The value of a parameter that is declared elsewhere in the statement.",
                ParameterFunctions::reference);
    }

    private static Expr parameter(Call call) {
        Binder binder = call.binder().aside();
        Optional<Object> given = binder.scope().parameters().given(name(call));
        if (!call.has(1)) {
            boolean isText = call.hasSymbol("STRING");
            Expr otherwise = binder.bind(call.node(2), isText ? Category.VALUE : Category.NUMBER);
            return given.<Expr>map(value -> ScalarExpr.literal(
                            isText ? Values.toText(value) : ScalarCalls.parse(call, Values.toText(value))))
                    .orElse(otherwise);
        }
        Expr otherwise = binder.bind(call.node(2), Binder.Wanted.ANY);
        Category category = otherwise.category() == Category.SET ? Category.SET : Category.MEMBER;
        Expr value = given.map(text -> binder.bind(TextConversions.parse(call, text.toString(), true), category))
                .orElseGet(() -> binder.convert(otherwise, category, call.node(2)));
        Tree declared = call.ref(1)
                .tree()
                .orElseThrow(() -> call.error("The hierarchy of a parameter must be named outright."));
        if (!call.space().dimensionOf(declared).containsAll(value.trees())) {
            throw call.error("The parameter " + name(call) + " takes members of " + declared + ".");
        }
        return value;
    }

    private static Expr reference(Call call) {
        Parameters parameters = call.binder().scope().parameters();
        String name = name(call);
        Node.Call declaration = parameters
                .declaration(name)
                .orElseThrow(() -> call.error("No parameter '" + name + "' is declared."
                        + Suggestions.didYouMean(name, parameters.declaredNames())));
        return parameters.resolve(name, call.position(), () -> call.binder().bind(declaration, call.wanted()));
    }

    private static String name(Call call) {
        if (!call.scalar(0).isLiteral()) {
            throw call.error("The name of a parameter must be written out.");
        }
        return String.valueOf(call.scalar(0).literal());
    }
}
