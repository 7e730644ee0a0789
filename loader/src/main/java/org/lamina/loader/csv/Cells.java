package org.lamina.loader.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Splits one row at a time into its cells, as RFC 4180 says, but with any line end and with spaces around cells. */
final class Cells {
    private static final int FIRST_ROOM = 32;
    private static final byte BARE = 0;
    private static final byte QUOTED = 1;
    private static final byte WITH_DOUBLED_QUOTES = 2;

    private final Chunk chunk;
    private final byte separator;
    private int[] starts = new int[FIRST_ROOM];
    private int[] ends = new int[FIRST_ROOM];
    private byte[] quoting = new byte[FIRST_ROOM];
    private int count;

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

    /** Splits the row that starts at the index, and returns where the next one starts. */
    int split(int rowStart) {
        byte[] bytes = chunk.bytes();
        count = 0;
        int at = rowStart;
        do {
            if (count == starts.length) {
                grow();
            }
            at = skipPadding(bytes, at);
            at = bytes[at] == '"' ? addQuoted(bytes, at + 1) : addBare(bytes, at);
        } while (bytes[at++] == separator);
        return bytes[at - 1] == '\r' && bytes[at] == '\n' ? at + 1 : at;
    }

    int count() {
        return count;
    }

    int start(int cell) {
        return starts[cell];
    }

    int end(int cell) {
        return ends[cell];
    }

    boolean isEmpty(int cell) {
        return starts[cell] == ends[cell];
    }

    boolean isQuoted(int cell) {
        return quoting[cell] != BARE;
    }

    /** Whether the cell's bytes differ from its text. */
    boolean hasDoubledQuotes(int cell) {
        return quoting[cell] == WITH_DOUBLED_QUOTES;
    }

    boolean hasFirstCell(byte[] content) {
        return Arrays.equals(chunk.bytes(), starts[0], ends[0], content, 0, content.length);
    }

    String text(int cell) {
        String raw = new String(chunk.bytes(), starts[cell], ends[cell] - starts[cell], UTF_8);
        return hasDoubledQuotes(cell) ? raw.replace("\"\"", "\"") : raw;
    }

    private int addBare(byte[] bytes, int start) {
        int delimiter = Bytes.nextDelimiter(bytes, start, separator);
        int end = delimiter;
        while (end > start && isPadding(bytes[end - 1], separator)) {
            end--;
        }
        add(start, end, BARE);
        return delimiter;
    }

    private int addQuoted(byte[] bytes, int start) {
        int end = closingQuote(bytes, start, chunk.length());
        if (end == chunk.length()) {
            throw malformed(start, "opens a quote that is never closed");
        }
        int delimiter = skipPadding(bytes, end + 1);
        if (bytes[delimiter] != separator && !Bytes.isLineEnd(bytes[delimiter])) {
            throw malformed(start, "goes on after its closing quote: write a quote inside quotes twice");
        }
        add(start, end, Bytes.nextQuote(bytes, start, end) < end ? WITH_DOUBLED_QUOTES : QUOTED);
        return delimiter;
    }

    private int skipPadding(byte[] bytes, int from) {
        int at = from;
        while (isPadding(bytes[at], separator)) {
            at++;
        }
        return at;
    }

    private void add(int start, int end, byte how) {
        starts[count] = start;
        ends[count] = end;
        quoting[count++] = how;
    }

    private void grow() {
        starts = Arrays.copyOf(starts, 2 * count);
        ends = Arrays.copyOf(ends, 2 * count);
        quoting = Arrays.copyOf(quoting, 2 * count);
    }

    private MalformedCsvException malformed(int at, String why) {
        return new MalformedCsvException(chunk.position() + at, "cell " + (count + 1) + " " + why);
    }
}
