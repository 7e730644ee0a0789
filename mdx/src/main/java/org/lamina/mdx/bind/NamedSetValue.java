package org.lamina.mdx.bind;

import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Cursor;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Position;
import org.lamina.model.error.LaminaException;

/** A named set: bound when it is first named, and evaluated once, when it is first needed. */
final class NamedSetValue {
    private final Evaluation evaluation;
    private final String name;
    private final boolean isStatic;
    private final Supplier<SetExpr> binding;
    private @Nullable SetExpr reference;
    private boolean isBeingBound;
    private @Nullable Tuples value;
    private @Nullable LaminaException failure;
    private int evaluations;

    NamedSetValue(Evaluation evaluation, String name, boolean isStatic, Supplier<SetExpr> binding) {
        this.evaluation = evaluation;
        this.name = name;
        this.isStatic = isStatic;
        this.binding = binding;
    }

    String name() {
        return name;
    }

    SetExpr reference(Position position) {
        if (reference == null) {
            if (isBeingBound) {
                throw position.error("The set " + name + " is defined by itself.");
            }
            isBeingBound = true;
            try {
                SetExpr formula = binding.get();
                reference = new SetExpr(
                        formula.trees(),
                        new BitSet(),
                        block -> SetExpr.repeat(value(formula, position), block.size()),
                        Optional.of(new Cursor(evaluation, name)),
                        formula.isListing());
            } finally {
                isBeingBound = false;
            }
        }
        return reference;
    }

    /** If a calculated member of the WHERE clause needs the set that is being evaluated under it, it is taken without. */
    private Tuples value(SetExpr formula, Position position) {
        if (failure != null) {
            throw failure;
        }
        if (value == null) {
            if (evaluations == 2) {
                throw position.error("The set " + name + " depends on itself.");
            }
            Block slicer = evaluation.slicer();
            Block context = evaluations == 0 ? slicer : evaluation.defaults();
            evaluation.setSlicer(isStatic ? evaluation.cubeDefaults() : context);
            evaluations++;
            try {
                Tuples found = formula.evaluate(evaluation.slicer())[0];
                value = Objects.requireNonNullElse(value, found);
            } catch (LaminaException thrown) {
                failure = thrown;
                throw thrown;
            } finally {
                evaluations--;
                evaluation.setSlicer(slicer);
            }
        }
        return value;
    }
}
