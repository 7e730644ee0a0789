package org.lamina.loader.csv;

import java.io.IOException;
import java.nio.channels.FileChannel;

/** Deals a file out to threads in chunks of whole rows. */
final class Chunker {
    private static final int CHUNK_BYTES = 128 << 10;
    private static final int LONGEST_ROW_MEGABYTES = 16;

    private final FileChannel file;
    private final long size;
    private final byte separator;
    private long next;

    Chunker(FileChannel file, long from, long size, byte separator) {
        this.file = file;
        this.size = size;
        this.separator = separator;
        this.next = from;
    }

    /** Whether the rest is enough for more than one thread. */
    synchronized boolean hasSeveralChunks() {
        return size - next > CHUNK_BYTES;
    }

    /** Fills the chunk with the next rows, or returns false at the end. */
    synchronized boolean next(Chunk chunk) throws IOException {
        if (next >= size) {
            return false;
        }
        for (int wanted = CHUNK_BYTES; wanted <= LONGEST_ROW_MEGABYTES << 20; wanted *= 2) {
            chunk.read(file, next, (int) Math.min(wanted, size - next));
            if (chunk.length() < wanted || next + wanted == size) {
                next = size;
                return true;
            }
            int end = endOfLastRow(chunk.bytes(), chunk.length());
            if (end > 0) {
                chunk.cut(end);
                next += end;
                return true;
            }
        }
        throw new MalformedCsvException(
                next, "the row is longer than " + LONGEST_ROW_MEGABYTES + " MB, or opens a quote that is never closed");
    }

    /** Deals out no more. */
    synchronized void stop() {
        next = size;
    }

    /** The index after the last line end that is outside quotes, or 0. */
    private int endOfLastRow(byte[] bytes, int length) {
        int end = 0;
        int outside = 0;
        while (outside < length) {
            int quote = Bytes.nextQuote(bytes, outside, length);
            for (int at = quote; at > outside; at--) {
                if (Bytes.isLineEnd(bytes[at - 1])) {
                    end = at;
                    break;
                }
            }
            outside = 1
                    + (quote < length && startsCell(bytes, quote)
                            ? Cells.closingQuote(bytes, quote + 1, length)
                            : quote);
        }
        return end;
    }

    private boolean startsCell(byte[] bytes, int index) {
        int at = index;
        while (at > 0 && Cells.isPadding(bytes[at - 1], separator)) {
            at--;
        }
        return at == 0 || bytes[at - 1] == separator || Bytes.isLineEnd(bytes[at - 1]);
    }
}
