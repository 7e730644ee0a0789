package org.lamina.loader.intake;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.lamina.loader.rows.ArrayRows;
import org.lamina.loader.rows.RowOrder;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;

/** The rows that one thread has collected and not yet handed over. References are coded when it is full. */
final class Block {
    private static final int FIRST_ROOM = 256;
    /** The collector treats larger arrays as huge objects, and aligns them so that they compete for the same cache lines. */
    private static final int MOST_ROWS = 60_000;

    private final TableWork work;
    private final Map<Integer, NumberCoder> coders;
    private final Consumer<Rows> out;
    private final int mostRows;
    private final long[][] columns;
    private int count;

    Block(TableWork work, Map<Integer, NumberCoder> coders, Consumer<Rows> out) {
        int width = work.columns().size() + 2;
        this.work = work;
        this.coders = coders;
        this.out = out;
        this.mostRows = Math.clamp(work.limits().blockValues() / width, 1, MOST_ROWS);
        this.columns = new long[width][Math.min(FIRST_ROOM, mostRows)];
    }

    /** Sets a column of the row being written: a code for text, else a stored value. */
    void set(int column, long value) {
        columns[column][count] = value;
    }

    long get(int column) {
        return columns[column][count];
    }

    void endRow(long batch, long origin) {
        origins()[count] = origin;
        endRows(1, batch);
    }

    /** The index of the row being written. */
    int count() {
        return count;
    }

    /** How many rows can be written straight into {@link #column} and {@link #origins}, from {@link #count} on. */
    int room() {
        return columns[0].length - count;
    }

    long[] column(int column) {
        return columns[column];
    }

    long[] origins() {
        return columns[columns.length - 1];
    }

    /** Whether one of the rows being written holds the value. */
    boolean isComing(int column, long value, int rows) {
        for (int row = count; row < count + rows; row++) {
            if (columns[column][row] == value) {
                return true;
            }
        }
        return false;
    }

    void endRows(int rows, long batch) {
        Arrays.fill(columns[columns.length - 2], count, count + rows, batch);
        count += rows;
        if (room() == 0) {
            makeRoom();
        }
    }

    void flush() {
        if (count > 0) {
            sortByPartitionColumn();
            coders.forEach((column, coder) -> coder.code(columns[column], count));
            out.accept(work.spool().keep(new ArrayRows(columns, count)));
            count = 0;
        }
    }

    private void makeRoom() {
        work.checkCancelled();
        if (count == mostRows) {
            flush();
        } else {
            Arrays.setAll(columns, column -> Arrays.copyOf(columns[column], Math.min(mostRows, 4 * count)));
        }
    }

    /**
     * Saves sorting the run again from its scratch file. The dates behind a reference are not known yet, but the keys of
     * a table of dates nearly always run in their order.
     */
    private void sortByPartitionColumn() {
        work.table()
                .partition()
                .map(path -> columns[work.table().columnNames().indexOf(path.first())])
                .flatMap(values -> RowOrder.of(values, count))
                .ifPresent(this::reorder);
    }

    private void reorder(int[] order) {
        long[] spare = new long[columns[0].length];
        for (int column = 0; column < columns.length; column++) {
            long[] unsorted = columns[column];
            RowOrder.gather(unsorted, order, spare);
            columns[column] = spare;
            spare = unsorted;
        }
    }
}
