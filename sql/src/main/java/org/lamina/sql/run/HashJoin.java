package org.lamina.sql.run;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.block.Block;
import org.lamina.sql.term.Evaluators;

/** Holds the right rows by their keys, and streams the left rows past them. */
public final class HashJoin implements Cursor {
    private final JoinKeys keys;
    private final JoinRelType type;
    private final Allowance allowance;
    private final Cursor leftRows;
    private final UnaryOperator<@Nullable Object[]> leftKey;
    private final Predicate<@Nullable Object[]> rest;
    private final Map<List<@Nullable Object>, List<@Nullable Object[]>> byKey = new LinkedHashMap<>();
    private final Set<@Nullable Object[]> met = Sets.newIdentityHashSet();
    private final @Nullable Object[] noLeft;
    private final @Nullable Object[] noRight;

    private @Nullable Object[] left;
    private Iterator<@Nullable Object[]> candidates = Collections.emptyIterator();
    private boolean matched = true;

    private HashJoin(Step leftStep, Step rightStep, JoinKeys keys, JoinRelType type, Allowance allowance) {
        this.keys = keys;
        this.type = type;
        this.allowance = allowance;
        UnaryOperator<@Nullable Object[]> rightKey = Evaluators.row(keys.right(), rightStep.layout());
        rightStep.rows().get().forEach(row -> {
            @Nullable Object[] key = rightKey.apply(row);
            allowance.hold(row);
            allowance.hold(key);
            byKey.computeIfAbsent(Arrays.asList(key), _ -> new ArrayList<>(1)).add(row);
        });
        this.leftRows = byKey.isEmpty() && type == JoinRelType.INNER
                ? () -> null
                : leftStep.rows().get();
        this.leftKey = Evaluators.row(keys.left(), leftStep.layout());
        this.rest = Step.test(keys.rest(), Block.concat(leftStep.layout(), rightStep.layout()));
        this.noLeft = new Object[leftStep.layout().size()];
        this.noRight = new Object[rightStep.layout().size()];
        this.left = noLeft;
    }

    /** An inner, left or full join. */
    public static Step of(Step left, Step right, JoinKeys keys, JoinRelType type, Allowance allowance) {
        return new Step(
                () -> "Join (" + type.lowerName + ") " + keys.left() + " = " + keys.right()
                        + (keys.rest().isEmpty() ? "" : " and " + keys.rest()),
                List.of(left, right),
                Block.concat(left.layout(), right.layout()),
                () -> {
                    HashJoin join = new HashJoin(left, right, keys, type, allowance);
                    return type == JoinRelType.FULL ? Cursor.chain(List.of(() -> join, join::unmet)) : join;
                });
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        while (true) {
            while (candidates.hasNext()) {
                allowance.check();
                @Nullable Object[] right = candidates.next();
                @Nullable Object[] both = joined(left, right);
                if (rest.test(both)) {
                    matched = true;
                    if (type == JoinRelType.FULL) {
                        met.add(right);
                    }
                    return both;
                }
            }
            if (!matched && type != JoinRelType.INNER) {
                matched = true;
                return joined(left, noRight);
            }
            @Nullable Object[] following = leftRows.next();
            if (following == null) {
                return null;
            }
            left = following;
            matched = false;
            @Nullable Object[] key = leftKey.apply(left);
            candidates = keys.canMatch(key)
                    ? byKey.getOrDefault(Arrays.asList(key), List.of()).iterator()
                    : Collections.emptyIterator();
        }
    }

    private Cursor unmet() {
        return Cursor.over(Iterables.concat(byKey.values()))
                .filter(row -> !met.contains(row))
                .map(row -> joined(noLeft, row));
    }

    private static @Nullable Object[] joined(@Nullable Object[] left, @Nullable Object[] right) {
        @Nullable Object[] both = Arrays.copyOf(left, left.length + right.length);
        System.arraycopy(right, 0, both, left.length, right.length);
        return both;
    }
}
