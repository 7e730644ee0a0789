package org.lamina.benchmarks.xmla;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.dom.DOMSource;
import javax.xml.validation.SchemaFactory;
import org.lamina.benchmarks.BenchmarkFailure;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A reply that is no fault, has no failed cell, and is valid by its inline schema if it has one. */
record CheckedReply(Element envelope) {
    static CheckedReply of(byte[] reply) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            CheckedReply checked = new CheckedReply(factory.newDocumentBuilder()
                    .parse(new ByteArrayInputStream(reply))
                    .getDocumentElement());
            checked.check();
            return checked;
        } catch (SAXException | ParserConfigurationException e) {
            throw new BenchmarkFailure("The reply is not valid: " + e.getMessage());
        }
    }

    static List<Element> within(Element parent, String name) {
        NodeList nodes = parent.getElementsByTagNameNS("*", name);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> (Element) nodes.item(index))
                .toList();
    }

    List<Element> all(String name) {
        return within(envelope, name);
    }

    Optional<String> begunSession() {
        return all("Session").stream().findFirst().map(header -> header.getAttribute("SessionId"));
    }

    /** Each as {@code NAME:type}, with an exclamation mark if it is required. */
    List<String> columns() {
        return all("element").stream()
                .filter(column -> column.getParentNode().getParentNode() instanceof Element type
                        && type.getAttribute("name").equals("row"))
                .map(column -> column.getAttribute("name") + ":"
                        + (column.hasAttribute("type")
                                ? column.getAttribute("type").replace("xsd:", "")
                                : "nested")
                        + (column.hasAttribute("minOccurs") ? "" : "!"))
                .toList();
    }

    private void check() throws SAXException, IOException {
        for (String failure : List.of("faultstring", "Error")) {
            if (!all(failure).isEmpty()) {
                throw new BenchmarkFailure(all(failure).getFirst().getTextContent());
            }
        }
        Node schema = envelope.getElementsByTagNameNS(XMLConstants.W3C_XML_SCHEMA_NS_URI, "schema")
                .item(0);
        if (schema != null) {
            Element root = (Element) schema.getParentNode().cloneNode(true);
            root.removeChild(within(root, "schema").getFirst());
            SchemaFactory.newDefaultInstance()
                    .newSchema(new DOMSource(schema))
                    .newValidator()
                    .validate(new DOMSource(root));
        }
    }
}
