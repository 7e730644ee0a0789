package org.lamina.xmla.xml;

import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes one column of rows or cells. Most repeat their value from one to the next, which is then encoded once. */
public final class ElementWriter {
    private static final int SCRATCH_BYTES = 128;
    /** Encoding aside pays only for a longer run. */
    private static final int SHORTEST_RUN = 4;

    private final Tag tag;
    private final XsdType type;
    private @Nullable Object last;
    private int run;
    private byte @Nullable [] encoded;

    public ElementWriter(Tag tag, XsdType type) {
        this.tag = tag;
        this.type = type;
    }

    public void write(Object value, XmlWriter xml) {
        if (!value.equals(last)) {
            last = value;
            run = 0;
            encoded = null;
        } else if (encoded == null && ++run == SHORTEST_RUN) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            XmlWriter scratch = new XmlWriter(bytes, SCRATCH_BYTES);
            type.write(scratch.start(tag), value);
            scratch.finish();
            encoded = bytes.toByteArray();
        }
        if (encoded == null) {
            type.write(xml.start(tag), value);
            xml.end();
        } else {
            xml.markup(encoded);
        }
    }
}
