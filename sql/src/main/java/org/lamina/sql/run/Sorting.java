package org.lamina.sql.run;

import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.block.SortKey;
import org.lamina.sql.block.Source;
import org.lamina.sql.term.Term;

/** ORDER BY, OFFSET and LIMIT. Rows that sort alike keep their order. */
public final class Sorting {
    /** The fewest rows that are gathered before those past a limit are dropped. */
    private static final int LEAST_BATCH = 1024;

    private Sorting() {}

    /** The input's layout must hold the keys. */
    public static Step of(Step input, List<SortKey> order, long offset, long fetch, Allowance allowance) {
        long wanted = LongMath.saturatedAdd(offset, fetch);
        Step sorted = order.isEmpty()
                ? input
                : input.then(
                        () -> "Sort " + order,
                        rows -> first(wanted, rows, comparator(order, input.layout()), allowance));
        return offset == 0 && fetch == Source.Derived.ALL
                ? sorted
                : sorted.then(
                        () -> "Limit " + (fetch == Source.Derived.ALL ? "all" : fetch) + " offset " + offset,
                        rows -> rows.cut(offset, fetch));
    }

    static Comparator<@Nullable Object[]> comparator(List<SortKey> order, List<Term> layout) {
        int[] positions =
                order.stream().mapToInt(key -> layout.indexOf(key.value())).toArray();
        List<Comparator<@Nullable Object>> orders =
                order.stream().map(SortKey::order).toList();
        return (left, right) -> {
            int result = 0;
            for (int key = 0; key < positions.length && result == 0; key++) {
                result = orders.get(key).compare(left[positions[key]], right[positions[key]]);
            }
            return result;
        };
    }

    /** Keeps about twice the wanted rows at most, and passes over a row that cannot be among them with one comparison. */
    private static Cursor first(long wanted, Cursor input, Comparator<@Nullable Object[]> order, Allowance allowance) {
        List<@Nullable Object[]> kept = new ArrayList<>();
        @Nullable Object[] last = null;
        for (@Nullable Object[] row = input.next(); row != null && wanted > 0; row = input.next()) {
            if (last == null) {
                allowance.hold(row);
            } else if (order.compare(row, last) >= 0) {
                continue;
            }
            kept.add(row);
            if (kept.size() >= LEAST_BATCH && kept.size() / 2 >= wanted) {
                kept.sort(order);
                kept.subList((int) wanted, kept.size()).clear();
                last = kept.getLast();
            }
        }
        kept.sort(order);
        return Cursor.over(kept);
    }
}
