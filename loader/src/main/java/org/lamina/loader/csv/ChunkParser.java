package org.lamina.loader.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lamina.loader.source.RowWriter;
import org.lamina.loader.source.TextCells;

/** Hands the rows of one thread's chunks to its writer, in batches that stay in the processor's cache. */
final class ChunkParser implements TextCells {
    private static final int BATCH_ROWS = 256;

    /** Text whose bytes are all below this has nothing that Unicode composes. */
    private static final int FIRST_COMBINING_LEAD_BYTE = 0xCC;

    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?");

    private final Chunk chunk;
    private final Header header;
    private final int[] cellOfColumn;
    private final RowWriter writer;
    private final Cells cells;
    private final int[] rowStarts = new int[BATCH_ROWS];
    private int rows;
    private int lastRowStart;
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
        cells.restart();
        lastRowStart = -1;
        for (int start = 0; start < chunk.length(); ) {
            rows = 0;
            try {
                start = splitBatch(start);
            } finally {
                // Also before a malformed row, since a value above it may be the file's first fault.
                writer.write(this);
            }
            cells.dropAll();
        }
        if (endsFile && lastRowStart >= 0) {
            refuseTotals(lastRowStart);
        }
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public long position(int row) {
        return chunk.position() + rowStarts[row];
    }

    @Override
    public byte[] utf8() {
        return chunk.bytes();
    }

    @Override
    public int[] starts() {
        return cells.starts();
    }

    @Override
    public int[] ends() {
        return cells.ends();
    }

    @Override
    public int firstCell(int column) {
        return cellOfColumn[column];
    }

    @Override
    public int stride() {
        return header.width();
    }

    private int splitBatch(int from) {
        int start = from;
        while (start < chunk.length() && rows < BATCH_ROWS) {
            int next = cells.split(start);
            if (isBlank()) {
                cells.dropRow();
            } else {
                requireData(chunk.position() + start);
                if (!ascii || cells.hasDoubledQuotes() || header.quotesEverything()) {
                    decodeCells();
                }
                rowStarts[rows++] = start;
                lastRowStart = start;
            }
            start = next;
        }
        return start;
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

    private void requireData(long position) {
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
    }

    /** Points the cells whose bytes are not their value at bytes that are. */
    private void decodeCells() {
        for (int cell : cellOfColumn) {
            if (isNull(cell)) {
                cells.set(cell, 0, NULL_END);
            } else if ((cells.hasDoubledQuotes() && cells.hasDoubledQuotes(cell)) || (!ascii && mayCompose(cell))) {
                byte[] value = Normalizer.normalize(cells.text(cell), Normalizer.Form.NFC)
                        .getBytes(UTF_8);
                int start = chunk.addBehind(value);
                cells.set(cell, start, start + value.length);
            }
        }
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
        cells.restart();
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
