package org.lamina.xmla.rowset;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.lamina.engine.query.Cancellation;
import org.lamina.xmla.property.Content;
import org.lamina.xmla.soap.Envelope;
import org.lamina.xmla.soap.Namespaces;
import org.lamina.xmla.xml.ElementWriter;
import org.lamina.xmla.xml.Tag;
import org.lamina.xmla.xml.XmlWriter;

/** Writes rows one by one, after their inline schema. */
public final class RowsetWriter<T> {
    private static final Tag ROW = new Tag("row");
    private static final String COMMON_TYPES = """
            <xsd:element name="root"><xsd:complexType><xsd:sequence>\
            <xsd:element name="row" type="row" minOccurs="0" maxOccurs="unbounded"/>\
            </xsd:sequence></xsd:complexType></xsd:element>\
            <xsd:simpleType name="uuid"><xsd:restriction base="xsd:string">\
            <xsd:pattern value="[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"/>\
            </xsd:restriction></xsd:simpleType>\
            <xsd:complexType name="xmlDocument"><xsd:sequence>\
            <xsd:any processContents="skip"/></xsd:sequence></xsd:complexType>""";

    private final List<Field<T>> fields;
    private final List<Tag> tags = new ArrayList<>();
    private final List<ElementWriter> columns = new ArrayList<>();

    public RowsetWriter(List<Field<T>> fields) {
        this.fields = List.copyOf(fields);
        Set<String> taken = new HashSet<>();
        for (Field<T> field : fields) {
            // A query may ask for one column twice, but a schema cannot declare it twice.
            String name = field.name();
            for (int copy = 2; !taken.add(name); copy++) {
                name = field.name() + copy;
            }
            tags.add(Tag.encoding(name));
            columns.add(new ElementWriter(tags.getLast(), field.type()));
        }
    }

    /** Writes the root element. */
    public void write(Stream<T> rows, Content content, Cancellation cancellation, XmlWriter xml) {
        Envelope.startRoot(xml, Namespaces.ROWSET);
        if (content.hasSchema()) {
            writeSchema(xml);
        }
        if (content.hasData()) {
            rows.forEach(row -> {
                cancellation.check();
                writeRow(ROW, row, xml);
            });
        }
        xml.end();
    }

    private void writeSchema(XmlWriter xml) {
        xml.start("xsd:schema")
                .attribute("targetNamespace", Namespaces.ROWSET)
                .attribute("xmlns:sql", Namespaces.SQL)
                .attribute("elementFormDefault", "qualified")
                .markup(COMMON_TYPES);
        xml.start("xsd:complexType").attribute("name", "row");
        declareFields(xml);
        xml.end().end();
    }

    private void declareFields(XmlWriter xml) {
        xml.start("xsd:sequence");
        for (int i = 0; i < fields.size(); i++) {
            Field<T> field = fields.get(i);
            xml.start("xsd:element").attribute("sql:field", field.name()).attribute("name", tags.get(i));
            field.type().declare(xml);
            if (field.occurs() != Field.Occurs.REQUIRED) {
                xml.attribute("minOccurs", 0);
            }
            if (field.occurs() == Field.Occurs.REPEATED) {
                xml.attribute("maxOccurs", "unbounded");
            }
            if (!field.parts().isEmpty()) {
                new RowsetWriter<>(field.parts()).declareFields(xml.start("xsd:complexType"));
                xml.end();
            }
            xml.end();
        }
        xml.end();
    }

    private void writeRow(Tag tag, T row, XmlWriter xml) {
        xml.start(tag);
        for (int i = 0; i < fields.size(); i++) {
            Field<T> field = fields.get(i);
            Object value = field.reader().read(row);
            if (value == null) {
                continue;
            }
            if (field.occurs() == Field.Occurs.REPEATED) {
                for (Object item : (List<?>) value) {
                    writeValue(i, item, xml);
                }
            } else {
                writeValue(i, value, xml);
            }
        }
        xml.end();
    }

    private void writeValue(int column, Object value, XmlWriter xml) {
        List<Field<List<?>>> parts = fields.get(column).parts();
        if (parts.isEmpty()) {
            columns.get(column).write(value, xml);
        } else {
            new RowsetWriter<>(parts).writeRow(tags.get(column), (List<?>) value, xml);
        }
    }
}
