package org.lamina.sql.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Operator;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * A join's conditions, split into equalities between its sides and the rest.
 *
 * @param nullMatches for each key, whether NULL meets NULL
 */
public record JoinKeys(List<Term> left, List<Term> right, List<Boolean> nullMatches, List<Term> rest) {
    /** For a join that adds one source to others. */
    public static JoinKeys of(List<Term> conditions, int rightSource) {
        JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Term condition : conditions) {
            List<Term> nullSafe = Conditions.nullSafeSides(condition);
            List<Term> sides = nullSafe.isEmpty() ? Terms.operandsOf(Operator.EQUAL, condition) : nullSafe;
            int right = !sides.isEmpty() && sides.get(0).reads(rightSource) ? 0 : 1;
            if (!sides.isEmpty()
                    && !condition.isRandom()
                    && sides.get(right).reads(rightSource)
                    && sides.get(right).readsOnly(rightSource)
                    && !sides.get(1 - right).reads(rightSource)) {
                List<Term> alike = Terms.alike(sides);
                keys.left.add(alike.get(1 - right));
                keys.right.add(alike.get(right));
                keys.nullMatches.add(!nullSafe.isEmpty());
            } else {
                keys.rest.add(condition);
            }
        }
        return keys;
    }

    boolean canMatch(@Nullable Object[] key) {
        for (int i = 0; i < key.length; i++) {
            if (key[i] == null && !nullMatches.get(i)) {
                return false;
            }
        }
        return true;
    }
}
