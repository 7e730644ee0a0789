package org.lamina.mdx.bind;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Position;

/** The values that came with a statement, and the Parameter calls that declare them. Names match in any letter case. */
public final class Parameters {
    private final Map<String, Object> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Node.Call> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final Set<String> resolving = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    Parameters(Map<String, Object> values) {
        given.putAll(values);
    }

    public Optional<Object> given(String name) {
        return Optional.ofNullable(given.get(name));
    }

    public Optional<Node.Call> declaration(String name) {
        return Optional.ofNullable(declared.get(name));
    }

    public Set<String> declaredNames() {
        return declared.keySet();
    }

    /** Binds a reference to a parameter, unless its default leads back to it. */
    public Expr resolve(String name, Position position, Supplier<Expr> binding) {
        if (!resolving.add(name)) {
            throw position.error("The parameter '" + name + "' is defined by itself.");
        }
        try {
            return binding.get();
        } finally {
            resolving.remove(name);
        }
    }

    /** Notes the declarations in an expression, as ParamRef may come before them. */
    public void collect(Node node) {
        if (node instanceof Node.Call call) {
            if (call.name().equalsIgnoreCase("Parameter")
                    && !call.arguments().isEmpty()
                    && call.arguments().get(0) instanceof Node.Literal literal
                    && literal.value() instanceof String name) {
                declared.putIfAbsent(name, call);
            }
            call.arguments().forEach(this::collect);
        } else if (node instanceof Node.Dotted dotted) {
            collect(dotted.target());
        } else if (node instanceof Node.Alias alias) {
            collect(alias.set());
        }
    }
}
