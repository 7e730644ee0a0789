package org.lamina.xmla;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.dom.DOMSource;
import javax.xml.validation.SchemaFactory;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A reply as the JDK's own parser reads it. One that has an inline schema must be valid by it. */
final class Reply {
    private final Document document;

    Reply(byte[] bytes) {
        try {
            document = DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(bytes));
            for (Element schema : all("schema")) {
                Element root = (Element) schema.getParentNode().cloneNode(true);
                root.removeChild(root.getFirstChild());
                SchemaFactory.newDefaultInstance()
                        .newSchema(new DOMSource(schema))
                        .newValidator()
                        .validate(new DOMSource(root));
            }
            checkDeclared();
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new AssertionError(new String(bytes, UTF_8), e);
        }
    }

    static List<Element> within(Element parent, String name) {
        NodeList nodes = parent.getElementsByTagNameNS("*", name);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    /** Fails if the reply is no fault. */
    String fault() {
        assertThat(all("faultstring")).as("faults").hasSize(1);
        return all("faultstring").get(0).getTextContent();
    }

    /** Fails if the reply is a fault. */
    Element root() {
        assertThat(all("faultstring")).extracting(Element::getTextContent).isEmpty();
        return all("root").get(0);
    }

    List<String> texts(String name) {
        return within(root(), name).stream().map(Element::getTextContent).toList();
    }

    List<String> attributes(String name, String attribute) {
        return all(name).stream()
                .map(element -> element.getAttribute(attribute))
                .toList();
    }

    /** The texts of each such element's children, joined by bars. */
    List<String> records(String name) {
        return within(root(), name).stream()
                .map(record -> within(record, "*").stream()
                        .map(Element::getTextContent)
                        .collect(Collectors.joining("|")))
                .toList();
    }

    /** A cell set's schema is open, so its OlapInfo is what says which parts members and cells have, and in what order. */
    private void checkDeclared() {
        for (int axis = 0; axis < all("Axis").size(); axis++) {
            List<Element> declared = within(all("AxisInfo").get(axis), "HierarchyInfo");
            for (Element tuple : within(all("Axis").get(axis), "Tuple")) {
                List<Element> members = within(tuple, "Member");
                assertThat(members).hasSameSizeAs(declared);
                for (int i = 0; i < members.size(); i++) {
                    assertThat(members.get(i).getAttribute("Hierarchy"))
                            .isEqualTo(declared.get(i).getAttribute("name"));
                    checkParts(members.get(i), declared.get(i));
                }
            }
        }
        all("CellInfo").forEach(declared -> all("Cell").forEach(cell -> checkParts(cell, declared)));
    }

    private static void checkParts(Element element, Element declared) {
        List<String> parts = within(element, "*").stream()
                .filter(part -> part.getParentNode().equals(element))
                .map(Element::getLocalName)
                .toList();
        if (!parts.isEmpty()) {
            assertThat(within(declared, "*")).map(Element::getLocalName).containsSubsequence(parts);
        }
    }

    List<Element> all(String name) {
        return within(document.getDocumentElement(), name);
    }
}
