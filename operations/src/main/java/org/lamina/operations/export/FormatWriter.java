package org.lamina.operations.export;

import java.io.Closeable;
import java.io.IOException;

/** A file that is being written. Closing it before {@link #finish} abandons it, and never closes its stream. */
interface FormatWriter extends Closeable {
    /** Some rows on their way into the file. Many parts encode at once, but only one writes at a time. */
    interface Part {
        /** Replaces what the part holds. The block does not change until the part has been written. */
        void encode(Block block);

        void write() throws IOException;
    }

    Part newPart();

    void finish() throws IOException;
}
