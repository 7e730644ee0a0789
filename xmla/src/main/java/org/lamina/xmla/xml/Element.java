package org.lamina.xmla.xml;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An element of a request, or of a document in a reply. Names have no prefix, and the text is the element's own. */
public record Element(
        String namespace, String name, Map<String, String> attributes, String text, List<Element> children) {
    public Element {
        attributes = Map.copyOf(attributes);
        children = List.copyOf(children);
    }

    public static Element of(String namespace, String name, String text) {
        return new Element(namespace, name, Map.of(), text, List.of());
    }

    public static Element of(String namespace, String name, List<Element> children) {
        return new Element(namespace, name, Map.of(), "", children);
    }

    /** The first child of that name. */
    public Optional<Element> child(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).findFirst();
    }

    /** The children of the element that the path leads to; none when it leads nowhere. */
    public List<Element> childrenAt(String... path) {
        Optional<Element> found = Optional.of(this);
        for (String step : path) {
            found = found.flatMap(element -> element.child(step));
        }
        return found.map(Element::children).orElse(List.of());
    }

    public Optional<String> attribute(String attributeName) {
        return Optional.ofNullable(attributes.get(attributeName));
    }
}
