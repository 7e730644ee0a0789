package org.lamina.operations.export;

import java.util.Arrays;
import java.util.List;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** Consecutive rows of a segment by column, with values in place of codes. */
final class Block {
    /** A block ends early once a column has this much text, since a single text can have megabytes. */
    private static final int COLUMN_TEXT_BYTES = 1 << 20;

    private static final int RECENT_TEXTS = 256;
    private static final byte[] NO_TEXT = {};

    private final TableSnapshot table;
    private final long[][] numbers;
    private final byte[][][] texts;
    private int rows;

    Block(TableSnapshot table, int mostRows) {
        this.table = table;
        this.numbers = new long[table.columns().size()][mostRows];
        this.texts = table.columns().stream()
                .map(column -> new byte[column.type().isText() ? mostRows : 0][])
                .toArray(byte[][][]::new);
    }

    /** Reads the rows of the range, or as many of its first rows as fit, which is at least one. */
    void read(Segment segment, int from, int to) {
        List<StoredColumn> columns = table.columns();
        rows = to - from;
        for (int index = 0; index < columns.size(); index++) {
            StoredColumn column = columns.get(index);
            segment.column(column).read(from, rows, numbers[index]);
            if (column.type().isText()) {
                lookUpTexts(table.dictionary(column), numbers[index], texts[index]);
            } else if (column.coded()) {
                lookUpKeys(table.dictionary(column), numbers[index]);
            }
        }
    }

    int rows() {
        return rows;
    }

    /** A column's {@link StoredValues}. Those of text say only which rows are NULL. */
    long[] numbers(int column) {
        return numbers[column];
    }

    /** The UTF-8 of a text column. */
    byte[][] texts(int column) {
        return texts[column];
    }

    private void lookUpKeys(Dictionary dictionary, long[] codes) {
        for (int row = 0; row < rows; row++) {
            codes[row] = dictionary.stored((int) codes[row]);
        }
    }

    private void lookUpTexts(Dictionary dictionary, long[] codes, byte[][] out) {
        int[] recentCodes = new int[RECENT_TEXTS];
        byte[][] recentTexts = new byte[RECENT_TEXTS][];
        long bytes = 0;
        int row = 0;
        for (; row < rows && bytes < COLUMN_TEXT_BYTES; row++) {
            int code = (int) codes[row];
            if (code == 0) {
                codes[row] = StoredValues.NULL;
                out[row] = NO_TEXT;
                continue;
            }
            int place = code & (RECENT_TEXTS - 1);
            if (recentCodes[place] != code) {
                recentCodes[place] = code;
                recentTexts[place] = dictionary.utf8(code);
            }
            out[row] = recentTexts[place];
            bytes += recentTexts[place].length;
        }
        // Texts left from earlier blocks would add up.
        Arrays.fill(out, row, out.length, NO_TEXT);
        rows = row;
    }
}
