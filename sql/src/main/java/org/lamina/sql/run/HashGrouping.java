package org.lamina.sql.run;

import com.google.common.collect.Iterables;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.block.SetFunction;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;

/** GROUP BY, for any number of grouping sets in one pass. */
public final class HashGrouping {
    private static final int BYTES_PER_TALLY = 64;

    private final List<ImmutableBitSet> sets;
    private final List<SetFunction> calls;
    private final Allowance allowance;
    private final Map<List<@Nullable Object>, Tally[]> groups = new LinkedHashMap<>();

    private HashGrouping(List<ImmutableBitSet> sets, List<SetFunction> calls, Allowance allowance) {
        this.sets = sets;
        this.calls = calls;
        this.allowance = allowance;
    }

    /** Rows of the keys, the calls and the number of the set, whose layout is still to be named. */
    public static Step of(
            Step input, List<Term> keys, List<ImmutableBitSet> sets, List<SetFunction> calls, Allowance allowance) {
        return input.then(
                () -> "Group by " + keys + (sets.size() > 1 ? " in " + sets.size() + " sets" : "") + " compute "
                        + calls,
                rows -> new HashGrouping(sets, calls, allowance).group(rows, keys, input.layout()));
    }

    private Cursor group(Cursor rows, List<Term> keys, List<Term> layout) {
        UnaryOperator<@Nullable Object[]> keyOf = Evaluators.row(keys, layout);
        List<UnaryOperator<@Nullable Object[]>> argumentsOf =
                calls.stream().map(call -> Evaluators.row(call.terms(), layout)).toList();
        rows.forEach(row -> {
            @Nullable Object[] key = keyOf.apply(row);
            for (int set = 0; set < sets.size(); set++) {
                Tally[] tallies = tallies(key, set);
                for (int call = 0; call < tallies.length; call++) {
                    tallies[call].add(argumentsOf.get(call).apply(row));
                }
            }
        });
        for (int set = 0; set < sets.size(); set++) {
            if (sets.get(set).isEmpty()) {
                tallies(new Object[keys.size()], set);
            }
        }
        return Cursor.over(Iterables.transform(groups.entrySet(), group -> row(group.getKey(), group.getValue())));
    }

    private Tally[] tallies(@Nullable Object[] allKeys, int set) {
        @Nullable Object[] key = new Object[allKeys.length + 1];
        for (int i = 0; i < allKeys.length; i++) {
            key[i] = sets.get(set).get(i) ? allKeys[i] : null;
        }
        key[allKeys.length] = (long) set;
        return groups.computeIfAbsent(Arrays.asList(key), _ -> {
            allowance.hold(key);
            allowance.hold((long) BYTES_PER_TALLY * calls.size());
            return calls.stream().map(call -> Tallies.of(call, allowance)).toArray(Tally[]::new);
        });
    }

    private static @Nullable Object[] row(List<@Nullable Object> key, Tally[] tallies) {
        int keys = key.size() - 1;
        @Nullable Object[] row = Arrays.copyOf(key.toArray(), key.size() + tallies.length);
        for (int call = 0; call < tallies.length; call++) {
            row[keys + call] = tallies[call].result();
        }
        row[row.length - 1] = key.get(keys);
        return row;
    }
}
