package org.lamina.loader.csv;

import java.text.Normalizer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lamina.loader.source.RowWriter;

/** Hands the rows of one thread's chunks to its writer. */
final class ChunkParser {
    /** Text whose bytes are all below this has nothing that Unicode composes. */
    private static final int FIRST_COMBINING_LEAD_BYTE = 0xCC;

    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?");

    private final Chunk chunk;
    private final Header header;
    private final int[] cellOfColumn;
    private final RowWriter writer;
    private final Cells cells;
    private boolean ascii;

    ChunkParser(Chunk chunk, Header header, int[] cellOfColumn, RowWriter writer) {
        this.chunk = chunk;
        this.header = header;
        this.cellOfColumn = cellOfColumn;
        this.writer = writer;
        this.cells = new Cells(chunk, header.separator());
    }

    /** Writes the rows that the chunk holds now. */
    void parse(boolean endsFile) {
        ascii = Bytes.isAscii(chunk.bytes(), chunk.length());
        if (!ascii) {
            chunk.requireUtf8(chunk.length());
        }
        int lastRow = -1;
        for (int start = 0; start < chunk.length(); ) {
            int next = cells.split(start);
            if (!isBlank()) {
                writeRow(chunk.position() + start);
                lastRow = start;
            }
            start = next;
        }
        if (endsFile && lastRow >= 0) {
            refuseTotals(lastRow);
        }
    }

    private boolean isBlank() {
        for (int cell = 0; cell < cells.count(); cell++) {
            if (!isNull(cell)) {
                return false;
            }
        }
        return true;
    }

    private boolean isNull(int cell) {
        return cells.isEmpty(cell) && (!cells.isQuoted(cell) || header.quotesEverything());
    }

    private void writeRow(long position) {
        if (cells.count() != header.width()) {
            throw new MalformedCsvException(
                    position,
                    "the row has " + cells.count() + (cells.count() == 1 ? " cell" : " cells") + " and the header has "
                            + header.width()
                            + (cells.count() > header.width()
                                    ? ": put a value that holds the separator in quotes"
                                    : ""));
        }
        if (header.isRepeatedBy(cells)) {
            throw new MalformedCsvException(
                    position, "the line repeats the header: remove it, or load the files one by one");
        }
        byte[] bytes = chunk.bytes();
        writer.beginRow(position);
        for (int column = 0; column < cellOfColumn.length; column++) {
            int cell = cellOfColumn[column];
            if (isNull(cell)) {
                writer.setNull(column);
            } else if (cells.hasDoubledQuotes(cell) || (!ascii && mayCompose(cell))) {
                writer.set(column, Normalizer.normalize(cells.text(cell), Normalizer.Form.NFC));
            } else {
                writer.setText(column, bytes, cells.start(cell), cells.end(cell));
            }
        }
        writer.endRow();
    }

    private boolean mayCompose(int cell) {
        for (int at = cells.start(cell); at < cells.end(cell); at++) {
            if (Byte.toUnsignedInt(chunk.bytes()[at]) >= FIRST_COMBINING_LEAD_BYTE) {
                return true;
            }
        }
        return false;
    }

    /** A spreadsheet's row of totals can fit every type, and would then double every sum. */
    private void refuseTotals(int rowStart) {
        cells.split(rowStart);
        if (!cells.isQuoted(0)
                && TOTAL.matcher(cells.text(0)).matches()
                && IntStream.range(0, cells.count()).anyMatch(cells::isEmpty)) {
            throw new MalformedCsvException(
                    chunk.position() + rowStart,
                    "the last row looks like a row of totals: remove it, or put '" + cells.text(0)
                            + "' in quotes if it is data");
        }
    }
}
