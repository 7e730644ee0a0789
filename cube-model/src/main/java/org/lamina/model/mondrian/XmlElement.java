package org.lamina.model.mondrian;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;

/** An element of a schema. It remembers what was read of it, so that the rest can be listed as not carried over. */
final class XmlElement {
    private static final int MOST_NESTING = 100;
    private static final String IGNORE_EXTERNAL_DTD = "http://java.sun.com/xml/stream/properties/ignore-external-dtd";

    private final String tag;
    private final int line;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<XmlElement> children = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final Set<String> readAttributes = new HashSet<>();
    private boolean read;
    private boolean settled;

    private XmlElement(XMLStreamReader reader) {
        tag = reader.getLocalName();
        line = reader.getLocation().getLineNumber();
        for (int index = 0; index < reader.getAttributeCount(); index++) {
            if (!XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(reader.getAttributeNamespace(index))) {
                attributes.put(reader.getAttributeLocalName(index), reader.getAttributeValue(index));
            }
        }
    }

    /** Opens nothing but the file: an entity that lies elsewhere is an error. */
    static XmlElement parse(Path file) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        factory.setProperty(IGNORE_EXTERNAL_DTD, true);
        try (InputStream in = Files.newInputStream(file)) {
            XMLStreamReader reader = factory.createXMLStreamReader(in);
            while (reader.next() != XMLStreamConstants.START_ELEMENT) {
                // the prolog
            }
            return read(reader, 0);
        } catch (IOException e) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST, "Cannot read " + file + ": " + IoFailures.reason(e) + ".", e);
        } catch (XMLStreamException e) {
            throw new LaminaException(
                    ErrorCode.INVALID_MODEL,
                    file + " is not valid XML: "
                            + String.valueOf(e.getMessage()).replace('\n', ' '),
                    e);
        }
    }

    private static XmlElement read(XMLStreamReader reader, int depth) throws XMLStreamException {
        if (depth > MOST_NESTING) {
            throw new XMLStreamException("elements are nested over " + MOST_NESTING + " deep", reader.getLocation());
        }
        XmlElement element = new XmlElement(reader);
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                element.children.add(read(reader, depth + 1));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                element.text.append(reader.getText());
            }
        }
        return element;
    }

    String tag() {
        return tag;
    }

    int line() {
        return line;
    }

    String text() {
        return text.toString().strip();
    }

    String name() {
        return get("name");
    }

    /** An empty value counts as none, which is how schema editors leave them. */
    Optional<String> find(String attribute) {
        readAttributes.add(attribute);
        return Optional.ofNullable(attributes.get(attribute)).filter(value -> !value.isEmpty());
    }

    String get(String attribute) {
        return find(attribute).orElseThrow(() -> new NotCarried(tag + " lacks the attribute " + attribute));
    }

    boolean is(String attribute, String value) {
        return find(attribute).filter(value::equalsIgnoreCase).isPresent();
    }

    List<XmlElement> children(String... tags) {
        List<XmlElement> found = children.stream()
                .filter(child -> List.of(tags).contains(child.tag))
                .toList();
        found.forEach(child -> child.read = true);
        return found;
    }

    Optional<XmlElement> child(String... tags) {
        Optional<XmlElement> found = children.stream()
                .filter(child -> List.of(tags).contains(child.tag))
                .findFirst();
        found.ifPresent(child -> child.read = true);
        return found;
    }

    /** Passes over attributes and children that only tune Mondrian, and change no answer. */
    void ignore(String... names) {
        readAttributes.addAll(List.of(names));
        children(names).forEach(XmlElement::settle);
    }

    /** Says that nothing more is to be reported of this element. */
    void settle() {
        settled = true;
    }

    /** Reports each attribute and child that nobody has read. */
    void reportUnread(Notes notes) {
        if (settled) {
            return;
        }
        attributes.forEach((attribute, value) -> {
            if (!readAttributes.contains(attribute) && !value.isEmpty()) {
                notes.add(this, attribute + "=\"" + value + "\" is not carried over.");
            }
        });
        for (XmlElement child : children) {
            if (child.read) {
                child.reportUnread(notes);
            } else {
                notes.add(child, "not carried over.");
            }
        }
    }

    @Override
    public String toString() {
        return attributes.containsKey("name") ? tag + " '" + attributes.get("name") + "'" : tag;
    }
}
