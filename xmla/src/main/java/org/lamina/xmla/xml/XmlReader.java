package org.lamina.xmla.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import com.google.common.primitives.Shorts;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Reads a document from a stranger: no DOCTYPE, and limits on depth and on the number of elements. */
public final class XmlReader {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_ELEMENTS = 200_000;

    private final WstxInputFactory factory = new WstxInputFactory();

    public XmlReader() {
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_COUNT, MAX_ELEMENTS);
    }

    public Element read(byte[] document) {
        if (document.length >= 2 && Shorts.fromBytes(document[1], document[0]) == (short) GZIPInputStream.GZIP_MAGIC) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "A request may not be in gzip. Send it uncompressed.");
        }
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(document));
            while (reader.next() != XMLStreamConstants.START_ELEMENT) {
                if (reader.getEventType() == XMLStreamConstants.DTD) {
                    throw new LaminaException(ErrorCode.INVALID_REQUEST, "A request may not have a DOCTYPE.");
                }
            }
            Element root = element(reader);
            while (reader.hasNext()) {
                reader.next();
            }
            return root;
        } catch (XMLStreamException e) {
            String cause = String.valueOf(e.getMessage()).replace('\n', ' ');
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "The request cannot be read as XML: " + cause, e);
        }
    }

    /**
     * The values of an attribute on the children of one child of the root, as far as the document can be read. It is for
     * a document that may be broken or cut short.
     */
    public List<String> salvage(byte[] document, String parent, String attribute) {
        List<String> values = new ArrayList<>();
        List<String> path = new ArrayList<>();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(document));
            while (reader.hasNext()) {
                reader.next();
                if (reader.isStartElement()) {
                    if (path.size() == 2 && path.getLast().equals(parent)) {
                        Optional.ofNullable(reader.getAttributeValue(null, attribute))
                                .ifPresent(values::add);
                    }
                    path.add(reader.getLocalName());
                } else if (reader.isEndElement()) {
                    path.removeLast();
                }
            }
            return values;
        } catch (XMLStreamException broken) {
            return values;
        }
    }

    private static Element element(XMLStreamReader reader) throws XMLStreamException {
        String namespace = Objects.requireNonNullElse(reader.getNamespaceURI(), "");
        String name = reader.getLocalName();
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        }
        StringBuilder text = new StringBuilder();
        List<Element> children = new ArrayList<>();
        while (reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isStartElement()) {
                children.add(element(reader));
            } else if (reader.isCharacters() || reader.getEventType() == XMLStreamConstants.CDATA) {
                text.append(reader.getText());
            }
        }
        return new Element(namespace, name, attributes, ControlCharacters.unescape(text.toString()), children);
    }
}
