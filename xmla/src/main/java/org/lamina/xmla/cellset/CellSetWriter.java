package org.lamina.xmla.cellset;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.result.Axis;
import org.lamina.mdx.result.CellSet;
import org.lamina.xmla.property.RequestProperties;
import org.lamina.xmla.soap.Envelope;
import org.lamina.xmla.soap.Namespaces;
import org.lamina.xmla.xml.XmlWriter;
import org.lamina.xmla.xml.XsdType;

/** Writes a cell set as an mddataset: what it holds, then its axes, then its cells. */
public final class CellSetWriter {
    /** What members and cells hold depends on the query, so OlapInfo declares it and the schema leaves it open. */
    private static final String SCHEMA_BODY = """
            <xsd:complexType name="Open"><xsd:sequence>\
            <xsd:any namespace="##any" processContents="skip" minOccurs="0" maxOccurs="unbounded"/>\
            </xsd:sequence></xsd:complexType>\
            <xsd:element name="root"><xsd:complexType><xsd:sequence>\
            <xsd:element name="OlapInfo" type="Open" minOccurs="0"/>\
            <xsd:element name="Axes" type="Open" minOccurs="0"/>\
            <xsd:element name="CellData" type="Open" minOccurs="0"/>\
            </xsd:sequence></xsd:complexType></xsd:element>""";

    private final CellSet cellSet;
    private final List<AxisWriter> axes = new ArrayList<>();
    private final CellWriter cells;

    public CellSetWriter(CellSet cellSet, Cancellation cancellation) {
        this.cellSet = cellSet;
        for (Axis axis : cellSet.axes()) {
            axes.add(new AxisWriter("Axis" + axes.size(), axis, cancellation));
        }
        axes.add(new AxisWriter("SlicerAxis", cellSet.slicer(), cancellation));
        cells = new CellWriter(cellSet, cancellation);
    }

    /** Writes the root element. */
    public void write(RequestProperties properties, LocalDateTime lastUpdate, XmlWriter xml) {
        long firstCell = properties.firstCell();
        long lastCell = properties.lastCell();
        Envelope.startRoot(xml, Namespaces.CELL_SET);
        if (properties.content().hasSchema()) {
            xml.start("xsd:schema")
                    .attribute("targetNamespace", Namespaces.CELL_SET)
                    .attribute("elementFormDefault", "qualified")
                    .markup(SCHEMA_BODY)
                    .end();
        }
        if (properties.content().hasData()) {
            writeInfo(lastUpdate, xml);
            xml.start("Axes");
            axes.forEach(axis -> axis.writeTuples(xml));
            xml.end();
            cells.writeCells(firstCell, lastCell, xml);
        }
        xml.end();
    }

    private void writeInfo(LocalDateTime lastUpdate, XmlWriter xml) {
        xml.start("OlapInfo");
        xml.start("CubeInfo").start("Cube").element("CubeName", cellSet.cubeName());
        for (String name : List.of("LastDataUpdate", "LastSchemaUpdate")) {
            XsdType.DATE_TIME.write(xml.start(name).attribute("xmlns", Namespaces.ENGINE), lastUpdate);
            xml.end();
        }
        xml.end().end();
        xml.start("AxesInfo");
        axes.forEach(axis -> axis.writeInfo(xml));
        xml.end();
        cells.writeInfo(xml);
        xml.end();
    }
}
