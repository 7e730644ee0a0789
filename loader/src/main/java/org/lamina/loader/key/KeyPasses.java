package org.lamina.loader.key;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.lamina.loader.rows.ArrayRows;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;

/** Splits a load's rows by the hash of a key into passes whose tables fit in memory. Most loads take one. */
final class KeyPasses {
    private final TableWork work;
    private final RowKey key;
    private final List<MarkedRows> runs;
    private final List<BitSet> included;
    private final long rowCount;
    private final int count;
    private final Map<Rows, Rows> keptHashes = new ConcurrentHashMap<>();

    /** Covers, of each run, the rows that the function gives. */
    KeyPasses(TableWork work, RowKey key, List<MarkedRows> runs, Function<MarkedRows, BitSet> include) {
        this.work = work;
        this.key = key;
        this.runs = runs;
        this.included = work.map(runs, include);
        this.rowCount = included.stream().mapToLong(BitSet::cardinality).sum();
        this.count = (int)
                ((rowCount + work.limits().keysPerPass() - 1) / work.limits().keysPerPass());
    }

    int count() {
        return count;
    }

    /** The rows of a pass, not linked yet. */
    KeyTable table(int pass) {
        // A little room to spare, since hashes do not split exactly evenly.
        KeyTable table = new KeyTable(key, runs, (int) (rowCount / count * 101 / 100));
        for (int run = 0; run < runs.size(); run++) {
            work.checkCancelled();
            long[] hashes = hashes(runs.get(run).rows());
            BitSet rows = included.get(run);
            for (int row = 0; row < hashes.length; row++) {
                if (isIn(pass, hashes[row]) && rows.get(row)) {
                    table.add(hashes[row], run, row);
                }
            }
        }
        return table;
    }

    /** Looks up each stored row that belongs to the pass, and gives the holders found. */
    void scan(int pass, KeyTable table, MarkedRows stored, ObjIntConsumer<RowRef> found) {
        Rows rows = stored.rows();
        long[] hashes = hashes(rows);
        for (int row = 0; row < hashes.length; row++) {
            int holder = isIn(pass, hashes[row]) ? table.find(hashes[row], rows, row) : KeyTable.NONE;
            if (holder != KeyTable.NONE) {
                found.accept(new RowRef(stored, row), holder);
            }
        }
    }

    private boolean isIn(int pass, long hash) {
        return RowKey.place(hash >>> Integer.SIZE, count) == pass;
    }

    private long[] hashes(Rows rows) {
        Rows kept = keptHashes.get(rows);
        if (kept != null) {
            return kept.readAll(0);
        }
        long[] hashes = key.hashes(rows.count(), rows::readAll);
        if (count > 1) {
            keptHashes.put(rows, work.spool().keep(new ArrayRows(new long[][] {hashes}, hashes.length)));
        }
        return hashes;
    }
}
