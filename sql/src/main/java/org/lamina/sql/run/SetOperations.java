package org.lamina.sql.run;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.term.Term;

/** UNION, INTERSECT and EXCEPT. */
public final class SetOperations {
    private SetOperations() {}

    public static Step of(SqlKind kind, boolean all, List<Step> inputs, List<Term> layout, Allowance allowance) {
        return new Step(() -> kind + (all ? " ALL" : ""), inputs, layout, () -> {
            if (kind == SqlKind.UNION) {
                Cursor rows = Cursor.chain(inputs.stream().map(Step::rows).toList());
                return all ? rows : distinct(rows, allowance);
            }
            Cursor rows = all
                    ? inputs.get(0).rows().get()
                    : distinct(inputs.get(0).rows().get(), allowance);
            for (Step other : inputs.subList(1, inputs.size())) {
                Multiset<List<@Nullable Object>> counts = HashMultiset.create();
                other.rows().get().forEach(row -> {
                    if (counts.add(Arrays.asList(row), 1) == 0) {
                        allowance.hold(row);
                    }
                });
                rows = rows.filter(row -> counts.remove(Arrays.asList(row)) == (kind == SqlKind.INTERSECT));
            }
            return rows;
        });
    }

    private static Cursor distinct(Cursor rows, Allowance allowance) {
        Set<List<@Nullable Object>> seen = new HashSet<>();
        return rows.filter(row -> {
            boolean first = seen.add(Arrays.asList(row));
            if (first) {
                allowance.hold(row);
            }
            return first;
        });
    }
}
