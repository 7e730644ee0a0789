package org.lamina.sql.run;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.block.SortKey;
import org.lamina.sql.block.WindowCall;
import org.lamina.sql.term.Term;

/** Adds the values of window functions to rows. */
public final class Windowing {
    private Windowing() {}

    /** Rows of the input's layout, which must hold every term of the calls, and then a value for each call. */
    public static Step of(Step input, List<WindowCall> calls, Allowance allowance) {
        List<Term> layout = input.layout();
        return input.then(() -> "Window " + calls, cursor -> {
            List<@Nullable Object[]> rows =
                    allowance.holdAll(cursor.map(row -> Arrays.copyOf(row, row.length + calls.size())));
            for (int call = 0; call < calls.size(); call++) {
                // Each call sorts the rows as they came, so that all break ties alike.
                fill(new ArrayList<>(rows), layout, calls.get(call), layout.size() + call, allowance);
            }
            return Cursor.over(rows);
        });
    }

    private static void fill(
            List<@Nullable Object[]> rows, List<Term> layout, WindowCall call, int column, Allowance allowance) {
        Comparator<@Nullable Object[]> byPartition = Sorting.comparator(
                call.partition().stream()
                        .map(key -> new SortKey(key, false, false))
                        .toList(),
                layout);
        Comparator<@Nullable Object[]> byOrder = Sorting.comparator(call.order(), layout);
        rows.sort(byPartition.thenComparing(byOrder));
        WindowValues values = new WindowValues(call, layout, allowance);
        int start = 0;
        for (int end = 1; end <= rows.size(); end++) {
            if (end == rows.size() || byPartition.compare(rows.get(start), rows.get(end)) != 0) {
                values.fill(new Partition(rows.subList(start, end), byOrder), column);
                start = end;
            }
        }
    }

    /** The sorted rows of one partition. Rows that sort alike are peers. */
    static final class Partition {
        final List<@Nullable Object[]> rows;

        /** For each row, the number of its group of peers. */
        private final int[] groups;

        /** For each group its first row, and then the number of rows. */
        private final IntArrayList starts = new IntArrayList();

        Partition(List<@Nullable Object[]> rows, Comparator<@Nullable Object[]> order) {
            this.rows = rows;
            this.groups = new int[rows.size()];
            for (int row = 0; row < rows.size(); row++) {
                if (row == 0 || order.compare(rows.get(row - 1), rows.get(row)) != 0) {
                    starts.add(row);
                }
                groups[row] = starts.size() - 1;
            }
            starts.add(rows.size());
        }

        int group(int row) {
            return groups[row];
        }

        int firstPeer(int row) {
            return starts.getInt(groups[row]);
        }

        int afterPeers(int row) {
            return starts.getInt(groups[row] + 1);
        }
    }
}
