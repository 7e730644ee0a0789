package org.lamina.store.file;

import com.google.common.base.Splitter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;

/** Where a buffer lies in its file, and its CRC-32C. */
record Extent(int offset, int length, int checksum) {
    static Extent parse(String text) {
        List<String> parts = Splitter.on(',').splitToList(text);
        return new Extent(
                Integer.parseInt(parts.get(0)), Integer.parseInt(parts.get(1)), Integer.parseInt(parts.get(2)));
    }

    static int checksum(ByteBuffer bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.duplicate());
        return (int) checksum.getValue();
    }

    String format() {
        return offset + "," + length + "," + checksum;
    }
}
