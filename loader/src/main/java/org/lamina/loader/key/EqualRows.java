package org.lamina.loader.key;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.TableWork;

/** In a table with no key, pairs rows that are to be removed with equal rows that are to be added, so that both stay put. */
public final class EqualRows {
    private final KeyTable table;
    /** Chains the entries that are equal, from their holder on. */
    private final int[] next;
    /** For a holder, the first entry of its chain that has no partner yet. */
    private final int[] firstFree;

    private long pairs;

    private EqualRows(KeyTable table) {
        this.table = table;
        this.next = new int[table.size()];
        this.firstFree = IntStream.range(0, table.size()).toArray();
        Arrays.fill(next, KeyTable.NONE);
        table.link((newcomer, holder) -> {
            next[newcomer] = holder;
            return true;
        });
    }

    /** Marks the incoming row of each pair and restates the stored one. Returns the number of pairs. */
    public static long cancelOut(TableWork work, RowKey content, List<MarkedRows> incoming, List<StoredRun> stored) {
        List<MarkedRows> losing = stored.stream()
                .map(StoredRun::marked)
                .filter(run -> run.markCount() > 0)
                .toList();
        if (losing.isEmpty()) {
            return 0;
        }
        KeyPasses passes = new KeyPasses(work, content, incoming, MarkedRows::unmarked);
        long pairs = 0;
        for (int index = 0; index < passes.count(); index++) {
            int pass = index;
            EqualRows equal = new EqualRows(passes.table(pass));
            work.forEach(losing, run -> passes.scan(pass, equal.table, run, equal::pair));
            pairs += equal.pairs;
        }
        return pairs;
    }

    private synchronized void pair(RowRef stored, int holder) {
        int entry = firstFree[holder];
        if (entry != KeyTable.NONE && stored.isMarked()) {
            firstFree[holder] = next[entry];
            table.ref(entry).mark();
            stored.restate();
            pairs++;
        }
    }
}
