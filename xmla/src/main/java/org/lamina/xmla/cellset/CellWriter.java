package org.lamina.xmla.cellset;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.result.CellError;
import org.lamina.mdx.result.CellProperty;
import org.lamina.mdx.result.CellSet;
import org.lamina.xmla.soap.Envelope;
import org.lamina.xmla.xml.ElementWriter;
import org.lamina.xmla.xml.Tag;
import org.lamina.xmla.xml.XmlWriter;

/** Writes the cells that are not empty, each with the properties that the query asked for. */
final class CellWriter {
    private static final Tag CELL = new Tag("Cell");

    private final CellSet cellSet;
    private final Cancellation cancellation;
    private final List<CellPart> parts;
    private final List<ElementWriter> writers;

    CellWriter(CellSet cellSet, Cancellation cancellation) {
        this.cellSet = cellSet;
        this.cancellation = cancellation;
        parts = cellSet.cellProperties().stream().distinct().map(CellPart::of).toList();
        writers = parts.stream()
                .map(part -> new ElementWriter(part.tag(), part.type()))
                .toList();
    }

    void writeInfo(XmlWriter xml) {
        xml.start("CellInfo");
        for (CellPart part : parts) {
            part.type()
                    .declare(xml.start(part.tag())
                            .attribute("name", part.property().name()));
            xml.end();
        }
        xml.end();
    }

    /** Both ends of the range are included. */
    void writeCells(long first, long last, XmlWriter xml) {
        xml.start("CellData");
        boolean formatted = cellSet.cellProperties().contains(CellProperty.FORMATTED_VALUE);
        int end = (int) Math.min(last, cellSet.cellCount() - 1L) + 1;
        for (int ordinal = (int) Math.min(first, end); ordinal < end; ordinal++) {
            cancellation.check();
            Object value = cellSet.value(ordinal);
            // A format may give an empty cell a text.
            if (value != null || (formatted && !cellSet.formattedValue(ordinal).isEmpty())) {
                writeCell(ordinal, value, xml);
            }
        }
        xml.end();
    }

    private void writeCell(int ordinal, @Nullable Object value, XmlWriter xml) {
        xml.start(CELL).attribute("CellOrdinal", ordinal);
        for (int i = 0; i < parts.size(); i++) {
            CellPart part = parts.get(i);
            Object content = part.property() == CellProperty.VALUE ? value : cellSet.property(part.property(), ordinal);
            if (content instanceof CellError error) {
                xml.start(part.tag()).start("Error");
                xml.element("ErrorCode", Long.toString(Envelope.GENERAL_ERROR)).element("Description", error.message());
                xml.end().end();
            } else if (content != null) {
                writers.get(i).write(content, xml);
            }
        }
        xml.end();
    }
}
