package org.lamina.mdx.space;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An operation on sets that waits, so that empty tuples can be dropped from a cross join among its inputs first. That
 * must give what dropping them afterwards would, as it does for Union, Hierarchize and the like.
 */
public sealed class Deferred implements Tuples permits ExistingProduct {
    private final List<Tuples> inputs;
    private final Function<List<Tuples>, TupleList> operation;
    private @Nullable TupleList listed;

    Deferred(List<Tuples> inputs, Function<List<Tuples>, TupleList> operation) {
        this.inputs = inputs;
        this.operation = operation;
    }

    /** Waits only if some input is not listed yet. */
    public static Tuples of(List<Tuples> inputs, Function<List<Tuples>, TupleList> operation) {
        for (Tuples input : inputs) {
            if (!(input instanceof TupleList)) {
                return new Deferred(inputs, operation);
            }
        }
        return operation.apply(inputs);
    }

    public static Tuples of(Tuples input, UnaryOperator<TupleList> operation) {
        return of(List.of(input), inputs -> operation.apply(inputs.get(0).list()));
    }

    public static Tuples concat(List<Tuples> inputs) {
        if (inputs.size() == 1) {
            return inputs.get(0);
        }
        return of(
                inputs,
                parts -> TupleList.concat(parts.stream().map(Tuples::list).toList()));
    }

    public List<Tuples> inputs() {
        return inputs;
    }

    /** The operation on what is left of the inputs. */
    public Tuples on(List<Tuples> remains) {
        return of(remains, operation);
    }

    @Override
    public List<Tree> trees() {
        return inputs.stream()
                .map(Tuples::trees)
                .filter(trees -> !trees.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    @Override
    public double sizeBound() {
        return inputs.stream().mapToDouble(Tuples::sizeBound).sum();
    }

    @Override
    public TupleList list() {
        if (listed == null) {
            listed = operation.apply(inputs);
        }
        return listed;
    }
}
