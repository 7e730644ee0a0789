package org.lamina.mdx.syntax;

import java.util.List;

/** A calculated member or a named set, from a WITH clause, a CREATE statement or the model. */
public record Definition(Kind kind, List<Segment> name, Node formula, List<Assignment> properties) {
    public enum Kind {
        MEMBER,
        /** Evaluated once for each query, under its slicer. */
        SET,
        /** Evaluated without regard to any slicer, as CREATE SET asks unless it says DYNAMIC. */
        STATIC_SET
    }

    /** Such as {@code FORMAT_STRING = "0.0"}. */
    public record Assignment(String name, Node value) {}

    public Definition {
        name = List.copyOf(name);
        properties = List.copyOf(properties);
    }

    public Segment lastSegment() {
        return name.getLast();
    }
}
