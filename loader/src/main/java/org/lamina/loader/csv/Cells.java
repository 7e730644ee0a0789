package org.lamina.loader.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import org.lamina.loader.source.TextCells;

/**
 * Splits a chunk's rows into cells, as RFC 4180 says, but with any line end and with spaces around cells. Cells pile up
 * row after row until they are dropped. The methods that take a cell count from the start of the last row.
 */
final class Cells {
    private static final int FIRST_ROOM = 256;

    private final Chunk chunk;
    private final byte separator;
    private final BitSet quoted = new BitSet();
    private int[] marks = {};
    private int nextMark;
    private int[] starts = new int[FIRST_ROOM];
    private int[] ends = new int[FIRST_ROOM];
    private int first;
    private int size;
    private boolean doubledQuotes;

    Cells(Chunk chunk, byte separator) {
        this.chunk = chunk;
        this.separator = separator;
    }

    static boolean isPadding(byte b, byte separator) {
        return b == ' ' || (b == '\t' && separator != '\t');
    }

    /** The index of the quote that closes a cell whose content starts at the index, or the end. */
    static int closingQuote(byte[] bytes, int from, int to) {
        int quote = Bytes.nextQuote(bytes, from, to);
        while (quote + 1 < to && bytes[quote + 1] == '"') {
            quote = Bytes.nextQuote(bytes, quote + 2, to);
        }
        return quote;
    }

    /** Prepares to split what the chunk holds now. */
    void restart() {
        marks = Bytes.delimiters(chunk.bytes(), chunk.length() + 1, separator, marks);
        nextMark = 0;
        dropAll();
    }

    /** Splits the row that starts at the index, and returns where the next one starts. Rows have to be taken in order. */
    int split(int rowStart) {
        byte[] bytes = chunk.bytes();
        first = size;
        doubledQuotes = false;
        quoted.clear();
        int cell = size;
        int mark = markFrom(nextMark, rowStart);
        int at = rowStart;
        do {
            if (cell == starts.length) {
                grow();
            }
            int delimiter = marks[mark];
            // As signed bytes, all that is not ASCII takes the closer look too.
            if (bytes[at] > '"' && delimiter > at && bytes[delimiter - 1] > ' ') {
                starts[cell] = at;
                ends[cell] = delimiter;
            } else {
                delimiter = addUnusual(cell, at, delimiter);
                mark = markFrom(mark, delimiter);
            }
            cell++;
            mark++;
            at = delimiter + 1;
        } while (bytes[at - 1] == separator);
        size = cell;
        nextMark = mark;
        return bytes[at - 1] == '\r' && bytes[at] == '\n' ? at + 1 : at;
    }

    void dropRow() {
        size = first;
    }

    void dropAll() {
        size = 0;
    }

    /** Of all rows. */
    int[] starts() {
        return starts;
    }

    /** Of all rows. A cell that is empty and has no quotes ends at {@link TextCells#NULL_END}. */
    int[] ends() {
        return ends;
    }

    int count() {
        return size - first;
    }

    int start(int cell) {
        return starts[first + cell];
    }

    int end(int cell) {
        return ends[first + cell];
    }

    void set(int cell, int start, int end) {
        starts[first + cell] = start;
        ends[first + cell] = end;
    }

    boolean isEmpty(int cell) {
        return end(cell) <= start(cell);
    }

    boolean isQuoted(int cell) {
        return quoted.get(cell);
    }

    boolean hasDoubledQuotes() {
        return doubledQuotes;
    }

    /** Whether the cell's bytes differ from its text. */
    boolean hasDoubledQuotes(int cell) {
        return isQuoted(cell) && Bytes.nextQuote(chunk.bytes(), start(cell), end(cell)) < end(cell);
    }

    boolean holds(int cell, byte[] content) {
        return Math.max(0, end(cell) - start(cell)) == content.length
                && Arrays.equals(chunk.bytes(), start(cell), start(cell) + content.length, content, 0, content.length);
    }

    String text(int cell) {
        String raw = isEmpty(cell) ? "" : new String(chunk.bytes(), start(cell), end(cell) - start(cell), UTF_8);
        return isQuoted(cell) ? raw.replace("\"\"", "\"") : raw;
    }

    private int markFrom(int mark, int at) {
        int found = mark;
        while (marks[found] < at) {
            found++;
        }
        return found;
    }

    /** Returns the index of the delimiter that ends the cell. */
    private int addUnusual(int cell, int from, int nextDelimiter) {
        byte[] bytes = chunk.bytes();
        int start = skipPadding(bytes, from);
        if (bytes[start] == '"') {
            return addQuoted(cell, start + 1);
        }
        int end = nextDelimiter;
        while (end > start && isPadding(bytes[end - 1], separator)) {
            end--;
        }
        starts[cell] = start;
        ends[cell] = end == start ? TextCells.NULL_END : end;
        return nextDelimiter;
    }

    private int addQuoted(int cell, int start) {
        byte[] bytes = chunk.bytes();
        int firstQuote = Bytes.nextQuote(bytes, start, chunk.length());
        int end = closingQuote(bytes, firstQuote, chunk.length());
        if (end == chunk.length()) {
            throw malformed(cell, start, "opens a quote that is never closed");
        }
        int delimiter = skipPadding(bytes, end + 1);
        if (bytes[delimiter] != separator && !Bytes.isLineEnd(bytes[delimiter])) {
            throw malformed(cell, start, "goes on after its closing quote: write a quote inside quotes twice");
        }
        starts[cell] = start;
        ends[cell] = end;
        quoted.set(cell - first);
        doubledQuotes |= firstQuote < end;
        return delimiter;
    }

    private int skipPadding(byte[] bytes, int from) {
        int at = from;
        while (isPadding(bytes[at], separator)) {
            at++;
        }
        return at;
    }

    private void grow() {
        starts = Arrays.copyOf(starts, 2 * starts.length);
        ends = Arrays.copyOf(ends, starts.length);
    }

    private MalformedCsvException malformed(int cell, int at, String why) {
        return new MalformedCsvException(chunk.position() + at, "cell " + (cell - first + 1) + " " + why);
    }
}
