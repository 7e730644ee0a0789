package org.lamina.loader.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.HexFormat;

/** A stretch of a file, in a buffer that is used again for the next. A line end follows its last byte. */
final class Chunk {
    private byte[] bytes = new byte[Bytes.PADDING];
    private long position;
    private int length;
    private int spareFrom;

    byte[] bytes() {
        return bytes;
    }

    /** Where in the file it starts. */
    long position() {
        return position;
    }

    int length() {
        return length;
    }

    /** Reads the given number of bytes, or fewer at the file's end. */
    void read(FileChannel file, long from, int wanted) throws IOException {
        if (bytes.length < wanted + Bytes.PADDING) {
            bytes = new byte[wanted + Bytes.PADDING];
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, wanted);
        while (buffer.hasRemaining() && file.read(buffer, from + buffer.position()) >= 0) {}
        position = from;
        cut(buffer.position());
    }

    void cut(int newLength) {
        length = newLength;
        bytes[length] = '\n';
        spareFrom = length + Bytes.PADDING;
    }

    /** Keeps more bytes in the buffer, past the chunk's own, and returns their index. */
    int addBehind(byte[] more) {
        int start = spareFrom;
        spareFrom += more.length;
        if (bytes.length < spareFrom + Bytes.PADDING) {
            bytes = Arrays.copyOf(bytes, Math.max(bytes.length + bytes.length / 2, spareFrom + Bytes.PADDING));
        }
        System.arraycopy(more, 0, bytes, start, more.length);
        return start;
    }

    /** Fails unless the bytes before the index are UTF-8. */
    void requireUtf8(int to) {
        if (!Utf8.isWellFormed(bytes, 0, to)) {
            ByteBuffer input = ByteBuffer.wrap(bytes, 0, to);
            UTF_8.newDecoder().decode(input, CharBuffer.allocate(to), true);
            String invalid = HexFormat.of().withUpperCase().toHexDigits(bytes[input.position()]);
            throw new MalformedCsvException(
                    position + input.position(),
                    "the byte 0x" + invalid + " is not valid UTF-8: save the file as UTF-8");
        }
    }
}
