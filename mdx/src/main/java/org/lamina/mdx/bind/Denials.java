package org.lamina.mdx.bind;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Finds the model's calculated members that a role loses, because their formulas name what it may not see. */
public final class Denials {
    /** Says nothing of what is named, or where. */
    static final String MESSAGE = "A formula of the model names something that this role may not see.";

    private final Evaluation evaluation;
    private final Map<Long, Boolean> known = new HashMap<>();

    Denials(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    /** The mistake that binding finds in a formula. Any other failure is thrown. */
    public static Optional<LaminaException> failure(Runnable binding) {
        try {
            binding.run();
            return Optional.empty();
        } catch (LaminaException failure) {
            if (failure.code() != ErrorCode.INVALID_QUERY && failure.code() != ErrorCode.BAD_VALUE) {
                throw failure;
            }
            return Optional.of(failure);
        }
    }

    /** Binds the formula when first asked, so a statement pays only for the members that it names or lists. */
    boolean isDenied(Tree tree, int member) {
        if (!(tree.added(member) instanceof Added.Calculated calculated) || calculated.origin() != Added.Origin.MODEL) {
            return false;
        }
        long ref = Ref.of(tree, member);
        // While it is being bound, a formula may name its own member.
        Boolean denied = known.putIfAbsent(ref, false);
        if (denied == null) {
            denied = failure(() -> evaluation.formula(tree, member).bound()).isPresent();
            known.put(ref, denied);
        }
        return denied;
    }
}
