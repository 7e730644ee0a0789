package org.lamina.mdx.syntax;

import java.util.List;
import java.util.Optional;

/**
 * A SELECT or a subselect.
 *
 * @param axes in the order of their numbers, which have no gaps
 * @param cube the cube that the innermost FROM names, if it names one
 */
public record Select(
        List<Axis> axes, Optional<Segment> cube, Optional<Select> subselect, Optional<Node> slicer, Position position) {
    public Select {
        axes = List.copyOf(axes);
    }

    public record Axis(Node set, boolean nonEmpty, Optional<Node> having, List<Node.Path> properties) {
        public Axis {
            properties = List.copyOf(properties);
        }
    }
}
