package org.lamina.engine.aggregate;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expression.Input;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;

/** A cuboid as one snapshot sees it: which of its files still hold, and what they can answer. For one thread. */
final class CuboidView {
    private final Cuboid cuboid;
    private final TableLookups lookups;
    private final IdentityHashMap<Expression, Boolean> determined = new IdentityHashMap<>();
    private final List<ToLongFunction<Segment>> fingerprints = new ArrayList<>();

    CuboidView(Cuboid cuboid, TableLookups lookups) {
        this.cuboid = cuboid;
        this.lookups = lookups;
    }

    Cuboid cuboid() {
        return cuboid;
    }

    /** A hash of what other tables say, today, about every code that the segment can hold. */
    long fingerprint(Segment facts) {
        for (Input input :
                cuboid.joined().subList(fingerprints.size(), cuboid.joined().size())) {
            StoredColumn reference = lookups.table().column(input.path().first());
            IntToLongFunction upToCode = lookups.fingerprints(input);
            fingerprints.add(segment ->
                    upToCode.applyAsLong((int) segment.frame(reference).max()));
        }
        long fingerprint = 0;
        for (ToLongFunction<Segment> part : fingerprints) {
            fingerprint = HashCommon.murmurHash3(fingerprint + part.applyAsLong(facts));
        }
        return fingerprint;
    }

    /** Whether an aggregate file of this cuboid was computed from the dimension values that hold now. */
    boolean isCurrent(Segment aggregate, Segment facts) {
        return AggregateChooser.role(aggregate).fingerprint() == fingerprint(facts);
    }

    /** Whether all the facts behind an aggregate's row give the expression the same value. */
    boolean determines(Expression expression) {
        Boolean known = determined.get(expression);
        if (known == null) {
            known = check(expression);
            determined.put(expression, known);
        }
        return known;
    }

    private boolean check(Expression expression) {
        Optional<StoredColumn> column = lookups.soleColumn(expression);
        if (column.isEmpty()) {
            return expression.operands().stream().allMatch(this::determines);
        }
        List<Expression> keys = cuboid.keys().get(column.get());
        if (keys == null) {
            return false;
        }
        return Cuboid.isExact(keys)
                || keys.contains(expression)
                || (!(expression instanceof Input)
                        && expression.operands().stream().allMatch(this::determines))
                || lookups.follows(expression, keys, column.get());
    }
}
