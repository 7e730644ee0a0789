package org.lamina.model.mondrian;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the user has to know of an import, in the order of the schema's lines. */
final class Notes {
    private final Map<Integer, Set<String>> byLine = new TreeMap<>();

    void add(XmlElement element, String note) {
        byLine.computeIfAbsent(element.line(), line -> new LinkedHashSet<>())
                .add(("line " + element.line() + ", " + element + ": " + note)
                        .replaceAll("[\\s\\p{Cntrl}\\u0085\\u2028\\u2029]+", " "));
    }

    /** Imports one element, or notes why it is left out. */
    void attempt(XmlElement element, Runnable step) {
        try {
            step.run();
        } catch (NotCarried e) {
            add(element, "left out, because " + e.getMessage() + ".");
            element.settle();
        }
    }

    List<String> list() {
        return byLine.values().stream().flatMap(Set::stream).toList();
    }
}
