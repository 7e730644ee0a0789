package org.lamina.loader.key;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.lamina.loader.intake.Origins;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.TableWork;
import org.lamina.store.file.Frame;
import org.lamina.store.segment.StoredColumn;

/** Pairs the unmarked rows of a load with each other and with stored rows, where a unique key is equal. */
public final class KeyJoin {
    /** Asking an index about a key costs about this much less than hashing a stored row and looking it up. */
    private static final int PROBES_PER_SCANNED_ROW = 4;

    /** Hears of equal keys. */
    public interface Listener {
        /** Two rows of the load share a key. Returns whether the newcomer goes on in place of the holder. */
        boolean replaces(RowRef newcomer, RowRef holder);

        /** The load's row for a key meets the stored one. Several threads call this at once. */
        void meets(RowRef incoming, RowRef stored);
    }

    private final TableWork work;
    private final UniqueKey key;
    private final Listener listener;

    public KeyJoin(TableWork work, UniqueKey key, Listener listener) {
        this.work = work;
        this.key = key;
        this.listener = listener;
    }

    /** Of the load's rows that share a key, the last one meets the stored row. */
    public static Listener lastWins(BiConsumer<RowRef, RowRef> onMeeting) {
        return new Listener() {
            @Override
            public boolean replaces(RowRef newcomer, RowRef holder) {
                return Origins.of(newcomer.rows(), newcomer.row()) > Origins.of(holder.rows(), holder.row());
            }

            @Override
            public void meets(RowRef incoming, RowRef stored) {
                onMeeting.accept(incoming, stored);
            }
        };
    }

    public void run(List<MarkedRows> incoming, List<StoredRun> stored) {
        KeyPasses passes = new KeyPasses(work, key.rowKey(), incoming, this::rowsWithKey);
        List<StoredRun> near = stored.isEmpty() ? stored : inRange(incoming, stored);
        for (int pass = 0; pass < passes.count(); pass++) {
            KeyTable table = passes.table(pass);
            table.link((newcomer, holder) -> listener.replaces(table.ref(newcomer), table.ref(holder)));
            if (!near.isEmpty()) {
                meet(passes, pass, table, near);
            }
        }
    }

    private BitSet rowsWithKey(MarkedRows run) {
        BitSet rows = run.unmarked();
        long[] leading = run.rows().readAll(key.leadingColumn());
        long storedNull = key.storedNull();
        for (int row = 0; row < leading.length; row++) {
            if (leading[row] == storedNull) {
                rows.clear(row);
            }
        }
        return rows;
    }

    /** The segments whose range meets the load's in every column of the key. */
    private List<StoredRun> inRange(List<MarkedRows> incoming, List<StoredRun> stored) {
        List<StoredRun> near = new ArrayList<>(stored);
        for (StoredColumn column : key.columns()) {
            int index = work.columns().indexOf(column);
            Frame loaded = incoming.stream()
                    .map(run -> Frame.of(run.rows().readAll(index), run.rows().count()))
                    .reduce(Frame.of(new long[0], 0), Frame::union);
            near.removeIf(run -> run.segment()
                    .map(segment -> segment.frame(column))
                    .filter(frame -> frame.max() < loaded.min() || frame.min() > loaded.max())
                    .isPresent());
        }
        return near;
    }

    private void meet(KeyPasses passes, int pass, KeyTable table, List<StoredRun> stored) {
        Probes probes = new Probes(table);
        work.forEach(stored, run -> {
            boolean fewKeys = probes.holders.length <= (long) PROBES_PER_SCANNED_ROW * run.count();
            Optional<KeyIndex> index = run.segment().filter(_ -> fewKeys).flatMap(segment -> KeyIndex.of(segment, key));
            if (index.isPresent()) {
                probes.askOf(index.get(), run);
            } else {
                passes.scan(pass, table, run.marked(), (row, holder) -> listener.meets(table.ref(holder), row));
            }
        });
    }

    /** A table's keys, laid out for asking one index after another. */
    private final class Probes {
        private final KeyTable table;
        private final int[] holders;
        private final long[] hashes;
        private final long[] leading;

        Probes(KeyTable table) {
            this.table = table;
            this.holders = table.holders();
            this.hashes = new long[holders.length];
            this.leading = new long[holders.length];
            int column = key.leadingColumn();
            for (int i = 0; i < holders.length; i++) {
                RowRef ref = table.ref(holders[i]);
                hashes[i] = table.hash(holders[i]);
                leading[i] = ref.rows().get(column, ref.row());
            }
        }

        void askOf(KeyIndex index, StoredRun run) {
            Frame frame = run.segment().orElseThrow().frame(key.columns().get(0));
            long min = frame.min();
            long max = frame.max();
            for (int i = 0; i < hashes.length; i++) {
                if (leading[i] >= min && leading[i] <= max && index.mayHold(hashes[i])) {
                    RowRef incoming = table.ref(holders[i]);
                    index.forEachCandidate(hashes[i], row -> check(incoming, new RowRef(run.marked(), row)));
                }
            }
        }

        private void check(RowRef incoming, RowRef candidate) {
            if (incoming.matches(key.rowKey(), candidate)) {
                listener.meets(incoming, candidate);
            }
        }
    }
}
