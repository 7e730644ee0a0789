package org.lamina.mdx.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. */
public sealed interface Node {
    Position position();

    /** A Long, BigDecimal, Double, String, Boolean or null. */
    record Literal(@Nullable Object value, Position position) implements Node {}

    /** An argument that was left out between commas. */
    record Omitted(Position position) implements Node {}

    /** {@code @name} */
    record Parameter(String name, Position position) implements Node {}

    /** A dotted name. Only a cube can tell which of its bare segments are properties, such as {@code .Children}. */
    record Path(List<Segment> segments) implements Node {
        public Path {
            segments = List.copyOf(segments);
        }

        @Override
        public Position position() {
            return segments.get(0).position();
        }
    }

    /** A property of something that is not a name, such as {@code member.Lag(1).Name}. */
    record Dotted(Node target, Segment segment) implements Node {
        @Override
        public Position position() {
            return segment.position();
        }
    }

    /** A function, method or operator. A method's first argument is what it is called on. */
    record Call(String name, Notation notation, List<Node> arguments, Position position) implements Node {
        public Call {
            arguments = List.copyOf(arguments);
        }
    }

    /** {@code set AS name} */
    record Alias(Node set, String name, Position position) implements Node {}
}
